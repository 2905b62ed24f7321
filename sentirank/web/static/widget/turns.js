// Turns are taken one at a time, since each needs the state that the last one returned.
// One that fails for a passing cause keeps its place, with all those behind it, until a retry.

class Turns {
  #waiting = [];
  #running = false;
  #take;
  #status;

  /** `take(turn)` sends a turn and draws its reply. `status` is told how that goes. */
  constructor(take, status) {
    this.#take = take;
    this.#status = status;
  }

  get waiting() {
    return this.#waiting.map(({ turn }) => turn);
  }

  /** Resolves once the turn is answered or refused. */
  add(turn) {
    const settled = new Promise((settle) => this.#waiting.push({ turn, settle }));
    this.run();
    return settled;
  }

  async run() {
    if (this.#running) return;
    this.#running = true;
    this.#status.busy();
    let failure = null;
    while (this.#waiting.length) {
      const [{ turn, settle }] = this.#waiting;
      try {
        await this.#take(turn);
      } catch (error) {
        if (error.passing) {
          failure = error;
          break;
        }
        this.#status.refused(turn, error);
      }
      this.#waiting.shift();
      settle();
    }
    this.#running = false;
    this.#status.idle(failure);
  }
}
