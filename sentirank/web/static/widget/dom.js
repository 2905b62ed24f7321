// Elements and words. All text is set as text nodes, so nothing from a review can become markup.

/** An attribute that is a function listens for the event of its name. */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

/** While it is aria-disabled it does nothing, but keeps the focus, which a disabled button would drop. */
function button(attributes, press, ...children) {
  const click = ({ currentTarget }) => {
    if (currentTarget.ariaDisabled !== "true") press(currentTarget);
  };
  return make("button", { type: "button", ...attributes, click }, ...children);
}

/** A button that cannot be pressed again until what it started is done. */
function actionButton(attributes, act, ...children) {
  const press = async (element) => {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    await act();
    element.ariaBusy = null;
  };
  return button(attributes, press, ...children);
}

const ICONS = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M7 7l10 10M17 7L7 17",
  send: "M5 12h14M13 6l6 6-6 6",
  undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 010 11h-3",
  chevron: "M7 10l5 5 5-5",
};

function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", name);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

function forScreenReaders(text) {
  return make("span", { class: "unseen" }, text);
}

/** The sentence at "table.key" of widget.toml. Where there is a pair, `count` picks one. */
function say(key, values = {}) {
  const [table, name] = key.split(".");
  let template = WORDS[table][name];
  if (Array.isArray(template)) template = template[values.count === 1 ? 0 : 1];
  return template.replace(/\{(\w+)\}/g, (_, field) => values[field].toLocaleString("en"));
}

/** Null for a `javascript:` address and the like. */
function webAddress(given, protocols = ["http:", "https:"]) {
  if (!given || !URL.canParse(given, document.baseURI)) return null;
  const url = new URL(given, document.baseURI);
  return protocols.includes(url.protocol) ? url.href : null;
}
