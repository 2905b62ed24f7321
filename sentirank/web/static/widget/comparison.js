// Two items side by side.

const NO_DIFFERENCE = ["none", "unknown"];

/** `names` has those of its `first` and its `second`. */
function comparisonTable({ differences, text }, names) {
  const corner = make("th", { scope: "col" }, forScreenReaders(say("comparison.criterion")));
  const heads = [names.first, names.second].map((name) => make("th", { scope: "col" }, name));
  const known = differences.filter(({ first, second }) => first !== say("card.unknown") || second !== first);
  const table = make(
    "table",
    {},
    make("caption", { class: "unseen" }, say("comparison.caption", names)),
    make("thead", {}, make("tr", {}, corner, ...heads)),
    make("tbody", {}, ...known.map(comparisonRow)),
  );
  return [make("p", {}, text), table];
}

function comparisonRow({ label, first, second, gap, size }) {
  const lead = NO_DIFFERENCE.includes(size) ? 0 : gap;
  const cell = (value, better) => {
    if (!better) return make("td", {}, value);
    return make("td", { class: "better" }, value, icon("check"), forScreenReaders(say("comparison.better")));
  };
  return make("tr", {}, make("th", { scope: "row" }, label), cell(first, lead > 0), cell(second, lead < 0));
}
