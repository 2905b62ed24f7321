// One item: its picture, price, reason, scores and quotes, and the buttons that act on it.

const GOOD_SCORE = 70;
const FAIR_SCORE = 45;

class Card {
  #detail = make("div", { class: "detail", "aria-live": "polite" });
  #toggles = [];
  #item;
  #choose;

  /** `look` is the site's own {image, link}. `rival` is the item to compare it with, if there is one. */
  constructor(card, item, look, rival, actions) {
    this.#item = item;
    this.#choose = actionButton({ class: "primary choose" }, () => actions.choose(item.id));
    this.#addToggle(say("card.why"), say("card.why_label", item), () => actions.why(item.id));
    if (rival) {
      const label = say("card.compare_label", { name: item.name, other: rival.name });
      this.#addToggle(say("card.compare"), label, () => actions.compare(item.id, rival.id));
    }
    const body = make(
      "div",
      { class: "body" },
      cardHeader(card, item, webAddress(look.link ?? item.link)),
      factsLine(card, item),
      make("p", { class: "reason" }, item.why),
      card.bars.some(({ score }) => score !== null) && make("ul", { class: "scores" }, ...card.bars.map(scoreBar)),
      quotation("praise", card.praise),
      quotation("blame", card.blame),
    );
    const buttons = make("div", { class: "buttons" }, ...this.#toggles, this.#choose);
    this.root = make("li", { class: "panel card" }, picture(look.image), body, buttons, this.#detail);
    this.root.classList.toggle("pick", isPick(card, item));
  }

  showChosen(id) {
    const chosen = id === this.#item.id;
    const key = chosen ? "card.chosen" : "card.choose";
    this.#choose.replaceChildren(...(chosen ? [icon("check")] : []), say(key));
    this.#choose.ariaLabel = say(`${key}_label`, this.#item);
    this.#choose.ariaDisabled = chosen ? "true" : null;
    this.root.classList.toggle("chosen", chosen);
  }

  /** An answer opens inside the card, since on a phone the conversation is screens away. */
  #addToggle(text, label, fetchParts) {
    const open = async () => {
      const parts = toggle.ariaExpanded === "true" ? null : await fetchParts();
      for (const each of this.#toggles) each.ariaExpanded = String(each === toggle && Boolean(parts));
      this.#detail.replaceChildren(...(parts ?? []));
    };
    const toggle = actionButton({ "aria-label": label, "aria-expanded": "false" }, open, text);
    this.#toggles.push(toggle);
  }
}

function isPick(card, item) {
  return card.number === 1 && !item.misses.length;
}

function picture(image) {
  const src = webAddress(image, ["http:", "https:", "data:", "blob:"]);
  return src && make("img", { src, alt: "", loading: "lazy", error: ({ target }) => target.remove() });
}

function cardHeader(card, item, link) {
  const price = item.price_text;
  const name = link ? make("a", { href: link }, item.name) : item.name;
  const title = make(
    "div",
    {},
    isPick(card, item) && make("p", { class: "badge" }, say("card.pick")),
    item.misses.length && make("p", { class: "badge miss" }, say("card.miss")),
    make("h3", {}, make("span", { class: "number" }, `${card.number}. `), name),
  );
  return make("div", { class: "top" }, title, price && make("p", { class: "price" }, price));
}

/** Less the price, which has a place of its own. Among the facts it may follow its label. */
function factsLine({ facts }, { price_text: price }) {
  const isPrice = (fact) => fact === price || fact.replace(/^\p{L}+ /u, "") === price;
  return make("p", { class: "muted facts" }, facts.filter((fact) => !isPrice(fact)).join(" · "));
}

function scoreBar({ label, score, mentions }) {
  const track = make("span", { class: "track" });
  const name = make("span", { class: "label" }, label);
  if (score === null) return make("li", {}, name, " ", make("span", { class: "muted" }, say("card.unknown")), track);
  const shown = Math.round(score); // halves go up, as they do in the service's own sentences
  track.style.setProperty("--score", `${shown}%`);
  track.classList.toggle("fair", shown < GOOD_SCORE);
  track.classList.toggle("poor", shown < FAIR_SCORE);
  const count = make("span", { class: "muted" }, ` (${mentions.toLocaleString("en")})`);
  return make("li", {}, name, " ", make("span", {}, make("b", {}, String(shown)), count), track);
}

function quotation(side, text) {
  return text && make("blockquote", { class: side }, forScreenReaders(say(`card.${side}`)), `“${text}”`);
}
