// <sentirank-chat catalogue="hotels">, as a page sees it.

class SentiRankChat extends HTMLElement {
  #session = null;
  #candidates = null;
  #details = null;

  /** Ids, or {id, attributes}, to rank instead of the whole catalogue. */
  get candidates() {
    return this.#candidates;
  }

  set candidates(given) {
    this.#candidates = given;
    this.chosen = null; // it was a choice among other offers
    this.#session?.refresh();
  }

  /** Each item's {image, link}: an object by id, or a function of the item. */
  get details() {
    return this.#details;
  }

  set details(given) {
    this.#details = given;
    this.#session?.redraw();
  }

  /** The chosen item's id. Set it to null, and that item can be chosen again. */
  get chosen() {
    return this.#session?.chosen ?? null;
  }

  set chosen(id) {
    if (this.#session) this.#session.chosen = id;
  }

  say(message) {
    return this.#session.say(message);
  }

  connectedCallback() {
    // Someone who comes back from the booking page may want to choose the same again.
    addEventListener("pageshow", this.#forgetChoice);
    if (this.#session) return;
    for (const name of ["candidates", "details"]) this.#adopt(name);
    const sheet = new CSSStyleSheet(); // unlike <style>, it needs no 'unsafe-inline' in the site's policy
    sheet.replaceSync(STYLE);
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
    this.#session = new Session(this);
    this.shadowRoot.append(this.#session.root);
    this.#session.start();
  }

  disconnectedCallback() {
    removeEventListener("pageshow", this.#forgetChoice);
  }

  #forgetChoice = ({ persisted }) => {
    if (persisted) this.chosen = null;
  };

  /** A property that was set before this script had loaded hides its setter. */
  #adopt(name) {
    if (!Object.hasOwn(this, name)) return;
    const given = this[name];
    delete this[name];
    this[name] = given;
  }
}

if (!customElements.get("sentirank-chat")) customElements.define("sentirank-chat", SentiRankChat);
