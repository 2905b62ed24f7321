// The wishes as chips, with undo and start over.

class Wishes {
  #chips = make("ul", { class: "chips", "aria-label": say("wishes.title") });
  #shown = "[]";
  #actions;
  #undo;
  #reset;

  constructor(actions) {
    this.#actions = actions;
    this.#undo = actionButton({ class: "link" }, () => actions.command("undo"), icon("undo"), say("wishes.undo"));
    this.#reset = actionButton({ class: "link" }, () => actions.command("reset"), say("wishes.reset"));
    const commands = make("div", { class: "commands" }, this.#undo, this.#reset);
    this.root = make("div", { class: "wishes", hidden: "" }, this.#chips, commands);
  }

  show({ wishes, state }) {
    this.#undo.hidden = !state.history?.length;
    this.#reset.hidden = this.#chips.hidden = !wishes.length;
    this.root.hidden = this.#undo.hidden && this.#reset.hidden;
    if (JSON.stringify(wishes) === this.#shown) return;
    this.#shown = JSON.stringify(wishes);
    this.#chips.replaceChildren(...wishes.map((wish) => make("li", {}, this.#chip(wish))));
  }

  #chip(wish) {
    const attributes = { class: "chip", "aria-label": say("wishes.remove", { wish }) };
    return actionButton(attributes, () => this.#actions.drop(wish), make("span", {}, wish), icon("close"));
  }
}
