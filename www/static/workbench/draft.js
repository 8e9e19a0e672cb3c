// Keeps the editor and the account's draft on the server in step. When both have changed, the author decides.

import { ApiError, api, request } from "../api.js";
import { find, messageOf } from "../page.js";
import { forgetOthersDrafts, openStash } from "./stash.js";

/** @typedef {import("./stash.js").Draft} Draft */

const SAVE_AFTER_MS = 1000;
const RETRY_AFTER_MS = 3000;
/** A request can outlive its tab only if it is under 64 KiB, and JSON takes up to six bytes for a character. */
const KEEPALIVE_CHARACTERS = 10_000;

const status = find(document, "#saving", HTMLElement);
const question = find(document, "#conflict", HTMLElement);

export class DraftKeeper {
  #editor;
  #stash;
  /** Undefined for a stranger. */
  #path;
  /** The revision that the editor's text started from. Its source is null if this tab never saw it. */
  #base;
  /** @type {Draft | null} What another tab has saved since, while the author has yet to choose. */
  #rival = null;
  /** @type {string | null} The server may have saved it even if no answer came. */
  #lastSent = null;
  /** Why the last attempt failed. */
  #trouble = "";
  #isStashed = false;
  #syncing = Promise.resolve();
  #timer = 0;

  /**
   * @param {import("../editing/editor.js").Editor} editor
   * @param {string} game
   * @param {string | undefined} userId
   * @param {{source: string | null, revision: number}} saved
   */
  constructor(editor, game, userId, saved) {
    this.#editor = editor;
    this.#stash = openStash(game, userId);
    this.#path = userId && `/users/${userId}/drafts/${game}`;
    this.#base = saved;
    if (userId) forgetOthersDrafts(userId);

    document.addEventListener("visibilitychange", () => this.sync());
    for (const event of ["focus", "online"]) addEventListener(event, () => this.sync());
    find(question, "[value=mine]", HTMLElement).addEventListener("click", () => this.#settle("mine"));
    find(question, "[value=theirs]", HTMLElement).addEventListener("click", () => this.#settle("theirs"));
  }

  /** Brings back text that never reached the server. */
  recover() {
    const left = this.#stash.take();
    if (left && left.source !== this.#base.source) {
      if (left.revision !== this.#base.revision) this.#base = { source: null, revision: left.revision };
      this.#editor.replace(left.source);
    }
    this.changed();
  }

  changed() {
    this.#note();
    if (this.#isUnsaved) this.#syncAfter(SAVE_AFTER_MS);
  }

  /** Whether closing the tab now would lose text. */
  get isAtRisk() {
    return this.#isUnsaved && !(this.#path && this.#isStashed);
  }

  /** Saves the text if it has changed, and otherwise looks for a newer draft. */
  sync() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#path) this.#syncing = this.#syncing.then(() => this.#exchange());
  }

  get #isUnsaved() {
    return this.#editor.text() !== this.#base.source;
  }

  /** @param {number} delay */
  #syncAfter(delay) {
    this.#timer ||= setTimeout(() => this.sync(), delay);
  }

  async #exchange() {
    this.#trouble = "";
    try {
      await (this.#isUnsaved && !this.#rival ? this.#save() : this.#fetch());
    } catch (error) {
      this.#trouble = messageOf(error);
      const isPassing = error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
      if (isPassing && this.#isUnsaved) this.#syncAfter(RETRY_AFTER_MS);
    }
    this.#note();
  }

  async #save() {
    const source = this.#editor.text();
    const body = JSON.stringify({ source, revision: this.#base.revision });
    try {
      const response = await request(`/api/v1${this.#path}`, { method: "PUT", body, keepalive: source.length < KEEPALIVE_CHARACTERS });
      this.#base = { source, revision: (await response.json()).revision };
    } catch (error) {
      const code = error instanceof ApiError ? error.status : 0;
      if ([401, 403, 409].includes(code)) await this.#fetch();
      else this.#lastSent = source;
      if (code !== 409) throw error;
    }
    if (this.#isUnsaved && !this.#rival) this.#syncAfter(SAVE_AFTER_MS);
  }

  async #fetch() {
    /** @type {Draft} */
    const latest = await api("GET", `${this.#path}`).catch((error) => {
      // The account has logged out, so its code must leave the screen.
      if ([401, 403].includes(error.status)) location.reload();
      throw error;
    });
    if (latest.revision === this.#base.revision) return;
    this.#rival = latest;
    if (!this.#isUnsaved && latest.revision > this.#base.revision) this.#settle("theirs");
    else if ([this.#editor.text(), this.#lastSent].includes(latest.source)) this.#settle("mine");
  }

  /** @param {"mine" | "theirs"} choice */
  #settle(choice) {
    if (!this.#rival) return;
    const { source } = (this.#base = this.#rival);
    this.#rival = this.#lastSent = null;
    if (choice === "theirs" && source !== this.#editor.text()) this.#editor.replace(source);
    this.changed();
  }

  /** Stashes what is unsaved, and says how things stand. */
  #note() {
    const isUnsaved = this.#isUnsaved;
    this.#isStashed = isUnsaved && this.#stash.put({ source: this.#editor.text(), revision: this.#base.revision });
    if (!isUnsaved) this.#stash.clear();
    question.hidden = !this.#rival;

    const kept = this.#isStashed ? " It is kept on this computer." : "";
    const [state, words] =
      !this.#path ? ["stranger", "Not saved until you log in"]
      : !isUnsaved ? ["saved", this.#base.revision ? "Saved" : "The starter bot"]
      : this.#rival ? ["conflict", "Not saved"]
      : this.#trouble ? ["failing", `Not saved: ${this.#trouble}.${kept}`]
      : ["saving", "Saving…"];
    status.dataset.state = state;
    status.textContent = words;
  }
}
