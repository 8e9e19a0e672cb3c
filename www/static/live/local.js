// Stands in for the server: it keeps a game's clock and its players' keys, and sends the same frames.

import { Solo } from "../viewer.js";
import { sentence } from "./dom.js";

const MOST_WAITING = 4;

/** @typedef {{ action: string, once?: boolean }} Input */

export class LocalGame {
  #create;
  /** @type {Solo | undefined} */
  #solo;
  /** @type {{ waiting: Input[], held: string }[]} */
  #hands = [];
  #clock = 0;
  #tickMs = 0;
  /** @type {import("./screen.js").Screen | undefined} */
  #screen;
  /** @type {((replay: Uint8Array) => void) | undefined} */
  #onEnd;

  /**
   * @param {object} settings
   * @param {string} seed
   */
  constructor(settings, seed) {
    this.#create = () => new Solo(JSON.stringify(settings), seed);
    try {
      this.#solo = this.#create();
    } catch (error) {
      throw typeof error === "string" ? new Error(sentence(error)) : error;
    }
  }

  /**
   * Shows the opening position, of a new game if the last one has ended.
   * @param {import("./screen.js").Screen} screen
   * @param {(replay: Uint8Array) => void} [onEnd]
   */
  start(screen, onEnd) {
    const solo = (this.#solo ??= this.#create());
    /** @type {import("./frames.js").Table} */
    const table = { ...JSON.parse(solo.table()), local: true };
    [this.#screen, this.#onEnd] = [screen, onEnd];
    this.#hands = table.seats.map(() => ({ waiting: [], held: "nil" }));
    this.#tickMs = 1000 / Number(table.ticks_per_second);
    for (const frame of [table, solo.briefing(), solo.turn()]) screen.receive(frame);
  }

  /** @param {{ type?: string, seat?: number } & Partial<Input>} message */
  hear({ type, seat = 0, action = "nil", once }) {
    if (type === "leave") return this.#finish(false);
    const hand = this.#hands[seat];
    if (!this.#solo || !hand) return;
    if (hand.waiting.push({ action, once }) > MOST_WAITING) hand.waiting.shift();
    if (!this.#clock && action !== "nil") {
      this.#clock = setInterval(() => this.#tick(), this.#tickMs);
      this.#tick();
    }
  }

  /** The next key starts the clock again. */
  pause() {
    clearInterval(this.#clock);
    this.#clock = 0;
    for (const hand of this.#hands) Object.assign(hand, { waiting: [], held: "nil" });
    this.#screen?.hold();
  }

  close() {
    this.pause();
    this.#solo?.free();
    this.#solo = undefined;
  }

  #tick() {
    if (!this.#solo) return;
    const actions = this.#hands.map((hand) => {
      const input = hand.waiting.shift();
      if (input) hand.held = input.once ? "nil" : input.action;
      return input?.action ?? hand.held;
    });
    const goesOn = this.#solo.step(actions);
    this.#screen?.receive(this.#solo.turn());
    if (!goesOn) this.#finish(true);
  }

  /** @param {boolean} finished */
  #finish(finished) {
    if (!this.#solo) return;
    this.pause();
    const record = this.#solo.finish();
    this.#solo = undefined;
    /** @type {{ seats: { rank: number, score: number, won?: boolean }[], remark?: string }} */
    const { seats, remark } = JSON.parse(record.result);
    const file = record.replay;
    record.free();
    this.#screen?.receive({
      type: "end",
      finished,
      ranks: seats.map(({ rank }) => rank),
      scores: seats.map(({ score }) => score),
      won: seats.map(({ won }) => won ?? null),
      reason: remark ?? null,
      replay: null,
      file,
    });
    this.#onEnd?.(file);
  }
}
