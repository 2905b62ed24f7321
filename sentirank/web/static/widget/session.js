// One visitor's chat: it turns what they do into turns, and replies into what they see.

const WIDE = 760; // pixels; as in theme.css

class Session {
  #state = null;
  #about = null;
  #listed = null; // the last reply that showed the list
  #news = "";
  #host;
  #service;
  #memory;
  #turns;
  #talk;
  #wishes;
  #priorities;
  #results;

  constructor(host) {
    const actions = this.#actions();
    this.#host = host;
    this.#service = new Service(host);
    this.#memory = new Memory(this.#service.address);
    this.#turns = new Turns((turn) => this.#take(turn), this.#status());
    this.#talk = new Conversation(actions);
    this.#wishes = new Wishes(actions);
    this.#priorities = new Priorities(actions);
    this.#results = new Results(actions, this.#wishes.root);
    const side = make("div", { class: "side" }, this.#talk.root, this.#priorities.root);
    this.root = make("div", { class: "layout" }, side, this.#results.root);
  }

  start() {
    const { state = null, lines = [], unsent = "" } = this.#memory.recall();
    this.#state = state;
    for (const { from, text } of lines) this.#talk.write(from, text);
    this.#talk.input.value = unsent;
    this.#priorities.root.open = this.#host.clientWidth >= WIDE;
    this.refresh();
  }

  get chosen() {
    return this.#results.chosen;
  }

  set chosen(id) {
    this.#results.chosen = id;
  }

  say(message) {
    this.#talk.write("you", message);
    return this.#add({ body: { message } });
  }

  /** Lists again, for other candidates. A refresh that awaits its answer takes them up by itself. */
  refresh() {
    if (this.#turns.waiting.some((turn) => turn.refreshes && !turn.answered)) this.#turns.run();
    else this.#add({ body: {}, quiet: true, refreshes: true });
  }

  redraw() {
    if (this.#listed) this.#results.show(this.#listed, this.#about, (item) => this.#lookOf(item));
  }

  #actions() {
    const command = (name) => this.#add({ body: { acts: [{ act: "command", name }] }, quiet: true });
    const inCard = async (act) => {
      const turn = { body: { acts: [act] }, inCard: true };
      await this.#add(turn);
      return turn.parts;
    };
    return {
      command,
      say: (message) => this.say(message),
      retry: () => this.#turns.run(),
      drop: (wish) => this.#add({ body: { drop: wish }, quiet: true }),
      weigh: (name, weight) => this.#add({ body: { weights: { [name]: weight } }, quiet: true }),
      choose: (item) => this.#add({ body: { acts: [{ act: "choose", item }] } }),
      why: (item) => inCard({ act: "why", item }),
      compare: (first, second) => inCard({ act: "compare", first, second }),
      answer: ({ text, acts }) => {
        this.#talk.write("you", text);
        return this.#add({ body: { acts: acts?.length ? acts : [{ act: "answer", says: "no" }] } });
      },
    };
  }

  #status() {
    return {
      busy: () => {
        this.#news = "";
        this.root.classList.add("busy");
        this.#talk.showWaiting();
      },
      refused: (turn, error) => {
        this.#talk.write("error", error.message);
        this.#talk.input.value ||= turn.body.message ?? "";
      },
      idle: (failure) => {
        this.root.classList.remove("busy");
        this.#remember();
        if (!failure) this.#talk.showIdle(this.#news);
        else this.#talk.showFailure(`${failure.message} ${say("status.kept")}`);
        // A page that is only loading must not jump to the widget.
        if (failure && this.#listed) this.#talk.revealFailure();
        else if (this.#listed) this.#priorities.show(this.#listed);
      },
    };
  }

  #add(turn) {
    const settled = this.#turns.add(turn);
    this.#remember();
    return settled;
  }

  #remember() {
    const unsent = this.#turns.waiting.map(({ body }) => body.message).filter(Boolean);
    this.#memory.keep({ state: this.#state, lines: this.#talk.lines, unsent: unsent.join(", ") });
  }

  /** Nothing changes until all that the turn needs has arrived, so it can be tried again. */
  async #take(turn) {
    if (!this.#about) {
      this.#about = await this.#service.about();
      this.#talk.introduce(this.#about);
      this.#priorities.introduce(this.#about);
    }
    const reply = await this.#send(turn);
    turn.answered = true;
    const compared = reply.comparison && (await this.#comparisonOf(reply));
    const chosen = reply.chosen && (await this.#itemOf(reply, reply.chosen));
    this.#state = reply.state;
    this.#keepingFocus(() => this.#show(turn, reply, compared));
    this.#emit("sentirank-ranking", reply);
    if (chosen && chosen.id !== this.chosen) {
      this.chosen = chosen.id;
      this.#emit("sentirank-choose", chosen);
    }
  }

  async #send(turn) {
    const { candidates } = this.#host;
    const send = (state) => this.#service.chat({ ...turn.body, state, candidates });
    const reply = await send(this.#state).catch((error) => {
      // The catalogue may have changed so much that a remembered state no longer suits it.
      if (error.passing || this.#listed || !this.#state) throw error;
      return send(null);
    });
    return candidates === this.#host.candidates ? reply : this.#send(turn);
  }

  #show(turn, reply, compared) {
    if (reply.listed) {
      this.#listed = reply;
      this.redraw();
    }
    const lines = linesOf(reply, turn.quiet);
    if (turn.inCard) turn.parts = compared ?? lines.map((line) => make("p", {}, line));
    else if (!this.#repeats(turn, lines)) this.#talk.write("reply", lines.join("\n"));
    if (compared && !turn.inCard) this.#results.showComparison(compared);
    if (turn.quiet && reply.ranking.length && !reply.offset) this.#news = say("status.updated", reply.ranking[0]);
    this.#wishes.show(reply);
    this.#talk.ask(reply.state.question);
  }

  /** As a reload does when nothing fits. */
  #repeats(turn, lines) {
    return turn.refreshes && this.#talk.lines.at(-1)?.text.includes(lines.join("\n"));
  }

  #keepingFocus(draw) {
    const focused = this.#host.shadowRoot.activeElement;
    const view = this.#results.root.contains(focused) ? this.#results : this.#talk;
    draw();
    if (focused && !focused.checkVisibility()) view.focus();
  }

  async #comparisonOf(reply) {
    const { comparison } = reply;
    const first = await this.#itemOf(reply, comparison.first);
    const second = await this.#itemOf(reply, comparison.second);
    return comparisonTable(comparison, { first: first.name, second: second.name });
  }

  /** Of an item that was named but is not on this page, only what holds whatever tonight's price is. */
  async #itemOf(reply, id) {
    const listed = [...reply.ranking, ...reply.near_misses].find((item) => item.id === id);
    if (listed) return listed;
    const { name, link } = await this.#service.item(id);
    return { id, name, link };
  }

  #lookOf(item) {
    const { details } = this.#host;
    return typeof details === "function" ? details(item) : details?.[item.id];
  }

  #emit(type, detail) {
    this.#host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }
}

/** A reply's words, less what is drawn: the rows under a comparison or a choice, and mostly the list's heading. */
function linesOf({ before, after, cards, considered, offset, comparison, chosen }, quiet) {
  const keepsHeading = !quiet && considered && !offset;
  let lines = cards.length && !keepsHeading ? before.slice(0, -1) : before;
  const drawnFrom = comparison ? lines.indexOf(comparison.text) : 0;
  if (comparison || chosen) lines = lines.filter((line, index) => index < drawnFrom || !line.startsWith(" "));
  return [...lines, ...after].map((line) => line.trim());
}
