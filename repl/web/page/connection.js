// The page's link to the server: a socket that brings updates, and requests that act.
import { byId, toast } from "./dom.js";

// The server sends something every 20 seconds, so a longer silence means a dead connection.
const silenceTimeout = 45_000;
const maxRetryDelay = 4000;
const replacedCode = 4000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #query = "";
  #failures = 0;
  #timer = 0;
  #onUpdate;

  /** @param {(update: Update) => void} onUpdate */
  constructor(onUpdate) {
    this.#onUpdate = onUpdate;
    const wake = () => {
      if (!document.hidden && this.#socket?.readyState !== WebSocket.OPEN) this.#open();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /**
   * Follows the game. The designer can do so through the eyes of a seat, from 0.
   * @param {number} [viewer]
   */
  follow(viewer) {
    this.#query = viewer === undefined ? "" : `?view=${viewer}`;
    this.#open();
  }

  #open() {
    this.#drop();
    const address = new URL(`updates${this.#query}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#closed(event.code);
    this.#reopenIn(silenceTimeout);
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /** @param {number} delay */
  #reopenIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(), delay);
  }

  /** @param {Update} update */
  #receive(update) {
    this.#failures = 0;
    this.#reopenIn(silenceTimeout);
    showOffline("");
    if (update.page) this.#onUpdate(update);
  }

  /** @param {number} code */
  #closed(code) {
    if (code === replacedCode) {
      clearTimeout(this.#timer);
      showOffline("This link is open in too many other pages. Reload to play here.");
      return;
    }
    this.#failures++;
    this.#reopenIn(Math.min(200 * this.#failures, maxRetryDelay));
    showOffline("The table is out of reach. Your place is kept, and this page will keep trying.");
  }
}

/** @param {string} message */
function showOffline(message) {
  byId("offline").textContent = message;
  byId("offline").hidden = !message;
}

/**
 * Asks the server to do something, and shows what it says. Returns its answer, or nothing if it refused.
 * @param {string} action
 * @param {object} [request] A file is sent as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
export async function send(action, request = {}) {
  try {
    const body = request instanceof Blob ? request : JSON.stringify(request);
    const response = await fetch(action, { method: "POST", body });
    if (!response.ok) {
      toast(await response.text());
      return undefined;
    }
    const answer = await response.json();
    if (answer.message) toast(answer.message);
    return answer;
  } catch {
    toast("The table did not answer.");
    return undefined;
  }
}
