// Calls to the REST service.

const SCRIPT_BASE = new URL(".", document.currentScript?.src || location.href).href;
const TIMEOUT_SECONDS = 15;
const TOO_MANY_REQUESTS = 429;
const FIRST_SERVER_ERROR = 500;

class ServiceError extends Error {
  /** `passing` says that the same request may succeed later. */
  constructor(message, passing) {
    super(message);
    this.passing = passing;
  }
}

class Service {
  #host;

  constructor(host) {
    this.#host = host;
  }

  get address() {
    const base = (this.#host.getAttribute("api") ?? SCRIPT_BASE).replace(/\/$/, "");
    return `${base}/v1/catalogues/${encodeURIComponent(this.#host.getAttribute("catalogue"))}`;
  }

  about() {
    return this.#call("");
  }

  item(id) {
    return this.#call(`/items/${encodeURIComponent(id)}`);
  }

  chat(turn) {
    const headers = { "Content-Type": "application/json" };
    return this.#call("/chat", { method: "POST", headers, body: JSON.stringify(turn) });
  }

  async #call(path, options = {}) {
    const seconds = Number(this.#host.getAttribute("timeout")) || TIMEOUT_SECONDS;
    const signal = AbortSignal.timeout(seconds * 1000);
    let response;
    try {
      response = await fetch(this.address + path, { ...options, signal });
      if (response.ok) return await response.json();
    } catch {
      throw new ServiceError(say(signal.aborted ? "status.timeout" : "status.unreachable"), true);
    }
    const { status } = response;
    const { detail } = await response.json().catch(() => ({})); // a proxy's own error page is no JSON
    const passing = status === TOO_MANY_REQUESTS || status >= FIRST_SERVER_ERROR;
    throw new ServiceError(detail ?? say("status.refused", { status }), passing);
  }
}
