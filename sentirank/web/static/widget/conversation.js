// The log, the open question with its answers, the sign of waiting or failure, and the box to type in.

const LONGEST_LINE = 2000;
const LINES_KEPT = 40;

class Conversation {
  lines = [];
  input = make("input", {
    type: "text",
    maxlength: LONGEST_LINE,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": say("talk.prompt"),
    placeholder: say("talk.prompt"),
  });
  #title = make("h2", {}, say("talk.untitled"));
  #welcome = make("p", { class: "muted" });
  #example = make("div", { class: "example" });
  #log = make("div", { class: "log", role: "log", tabindex: 0, "aria-label": say("talk.log"), hidden: "" });
  #question = make("div", { class: "question", "aria-live": "polite", tabindex: -1 });
  #status = make("p", { class: "status", role: "status" });
  #failure = make("div", { class: "failure", role: "alert" });
  #asked = "null";
  #actions;

  constructor(actions) {
    this.#actions = actions;
    const send = make("button", { class: "primary send", "aria-label": say("talk.send") }, icon("send"));
    const form = make("form", { submit: (event) => this.#submit(event) }, this.input, send);
    const heading = make("div", {}, this.#title, this.#welcome);
    const parts = [heading, this.#log, this.#question, this.#failure, this.#status, form, this.#example];
    this.root = make("div", { class: "panel conversation" }, ...parts);
  }

  introduce(about) {
    this.#title.textContent = say("talk.title", about);
    const sentences = [say("talk.welcome", about), about.fictional ? say("talk.fictional", about) : ""];
    this.#welcome.textContent = sentences.join(" ");
    const offer = button({ class: "link" }, () => this.#actions.say(about.example), say("talk.example", about));
    this.#example.replaceChildren(offer);
  }

  /** `from` is "you", "reply" or "error". */
  write(from, text) {
    if (!text) return;
    if (from !== "error") this.lines = [...this.lines, { from, text }].slice(-LINES_KEPT);
    const line = make("p", { class: from }, from === "you" && forScreenReaders(say("talk.you")), text);
    this.#log.hidden = false;
    this.#log.append(line);
    this.#log.scrollTop = line.offsetTop; // to its start, as it may be long
    if (from === "you") this.#example.hidden = true;
  }

  /** Shows the question that the service holds open, so that "yes" never answers one that was not seen. */
  ask(question = null) {
    if (JSON.stringify(question) === this.#asked) return;
    this.#asked = JSON.stringify(question);
    if (!question) return this.#question.replaceChildren();
    const answers = (question.options ?? []).map((option) =>
      button({ class: "answer", "aria-disabled": "true" }, () => this.#actions.answer(option), option.text),
    );
    const group = make("div", { class: "answers", role: "group", "aria-label": question.text }, ...answers);
    this.#question.replaceChildren(make("p", {}, question.text), ...(answers.length ? [group] : []));
  }

  showWaiting() {
    const dots = make("span", { class: "dots" }, make("i"), make("i"), make("i"));
    this.#status.replaceChildren(make("span", { class: "waiting" }, dots, say("status.waiting")));
    this.#failure.replaceChildren();
    this.#allowAnswers(false);
  }

  /** `news` is for those who cannot see the list change. */
  showIdle(news) {
    this.#status.replaceChildren(forScreenReaders(news));
    this.#allowAnswers(true);
  }

  showFailure(message) {
    const retry = button({}, () => this.#retry(), say("status.retry"));
    this.#status.replaceChildren();
    this.#failure.replaceChildren(make("p", {}, message), retry);
  }

  revealFailure() {
    this.#failure.scrollIntoView({ block: "nearest" });
  }

  /** Where the focus goes when the button that had it is gone. */
  focus() {
    (this.#question.hasChildNodes() ? this.#question : this.#log).focus({ preventScroll: true });
  }

  /** An answer given while a turn is under way could land on the next question. */
  #allowAnswers(allowed) {
    for (const each of this.#question.querySelectorAll("button")) each.ariaDisabled = String(!allowed);
  }

  #retry() {
    this.input.focus();
    this.#actions.retry();
  }

  #submit(event) {
    event.preventDefault();
    if (this.input.value.trim()) this.#actions.say(this.input.value);
    this.input.value = "";
  }
}
