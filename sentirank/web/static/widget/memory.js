// What survives a reload. It stays in this tab, and goes when the tab is closed.

class Memory {
  #key;

  constructor(address) {
    this.#key = `sentirank ${address}`;
  }

  recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.#key)) ?? {};
    } catch {
      return {}; // a visitor may forbid storage
    }
  }

  keep(remembered) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(remembered));
    } catch {
      // Storage is forbidden or full. The chat goes on without.
    }
  }
}
