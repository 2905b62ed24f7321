// A page of the list, with its heading and the buttons that turn it.

const PLACEHOLDERS = 3;

class Results {
  #heading = make("h2", { tabindex: -1 }, say("results.title"));
  #page = make("p", { class: "muted" });
  #comparison = make("div", { class: "panel detail", hidden: "" });
  #list = make("ol", { class: "cards" });
  #foot = make("div", { class: "foot" });
  #cards = [];
  #chosen = null;
  #actions;

  /** `wishes` is the element that stands between the heading and the list. */
  constructor(actions, wishes) {
    this.#actions = actions;
    const placeholder = () => make("li", { class: "panel placeholder", "aria-hidden": "true" });
    this.#list.append(...Array.from({ length: PLACEHOLDERS }, placeholder));
    const head = make("div", { class: "head" }, this.#heading, this.#page);
    this.root = make("div", { class: "results" }, head, wishes, this.#comparison, this.#list, this.#foot);
  }

  get chosen() {
    return this.#chosen;
  }

  set chosen(id) {
    this.#chosen = id;
    for (const card of this.#cards) card.showChosen(id);
  }

  /** `lookOf(item)` gives the site's own {image, link}. */
  show(reply, about, lookOf) {
    const items = reply.considered ? reply.ranking : reply.near_misses;
    this.#cards = reply.cards.map((card) => {
      const item = items.find(({ id }) => id === card.item);
      const rival = items.find((other) => other !== item);
      return new Card(card, item, lookOf(item) ?? {}, rival, this.#actions);
    });
    this.chosen = this.#chosen;
    this.#list.replaceChildren(...this.#cards.map((card) => card.root));
    this.#list.hidden = !this.#cards.length;
    this.#comparison.hidden = true;
    this.#heading.textContent = headingOf(reply, about);
    this.#showPage(reply);
  }

  showComparison(parts) {
    const close = () => {
      this.#comparison.hidden = true;
      this.focus();
    };
    const closer = button({ class: "link dismiss", "aria-label": say("comparison.close") }, close, icon("close"));
    this.#comparison.replaceChildren(closer, ...parts);
    this.#comparison.hidden = false;
  }

  focus() {
    this.#heading.focus({ preventScroll: true });
  }

  #showPage({ cards, considered, wishes, notes }) {
    if (!cards.length) {
      this.#page.textContent = "";
      // A wish that empties the list is always named in a note.
      const hint = say(wishes.length && notes.length ? "results.hint" : "results.unavailable");
      return this.#foot.replaceChildren(make("p", { class: "panel empty" }, hint));
    }
    const [first, last] = [cards.at(0).number, cards.at(-1).number];
    const [hasEarlier, hasLater] = [first > 1, last < considered];
    this.#page.textContent = hasEarlier || hasLater ? say("results.page", { first, last, count: considered }) : "";
    const turner = (command, key) => actionButton({}, () => this.#turnPage(command), say(key));
    const parts = [
      hasLater && turner("more", "results.more"),
      hasEarlier && turner("show", "results.back"),
      make("p", { class: "muted" }, say("results.legend")),
    ];
    this.#foot.replaceChildren(...parts.filter(Boolean));
  }

  async #turnPage(command) {
    await this.#actions.command(command);
    this.#heading.focus();
  }
}

function headingOf({ considered, cards }, about) {
  if (considered) return say("results.fitting", { ...about, count: considered });
  return say(cards.length ? "results.near" : "results.none");
}
