// A live game on the page. It takes frames from a source, and gives it the person's actions.

import { messageOf } from "../page.js";
import { LiveBoard } from "../viewer.js";
import { sentence, write } from "./dom.js";
import { isBriefing } from "./frames.js";
import { listenToKeys, listenToPointer, pollGamepads } from "./input.js";
import { layoutsFor } from "./layouts.js";
import { Pad } from "./pad.js";
import { Panel } from "./panel.js";
import { showResult } from "./result.js";
import { advice, build, delay, tell, waitingFor } from "./scenery.js";

/** Nobody reads faster, and laying out the text costs more than the board does. */
const TEXT_INTERVAL_MS = 100;
/** Another person who answers sooner than this is not worth a word. */
const PATIENCE_MS = 800;

/**
 * @typedef {object} Options
 * @property {(message: object) => void} send
 * @property {HTMLElement | Document} keys Where the focus must be for keys and gamepads to count.
 * @property {() => void} [onAway] Called when the focus leaves that.
 * @property {() => void} [again] Starts another game.
 */

export class Screen {
  #root;
  #options;
  #parts;
  #panel;
  #life = new AbortController();
  /** @type {import("./frames.js").Table | undefined} */
  #table;
  /** @type {import("./frames.js").End | undefined} */
  #end;
  /** @type {LiveBoard | undefined} */
  #board;
  /** The latest briefing and turn, to build another board from. @type {Uint8Array[]} */
  #position = [];
  /** @type {Pad[]} */
  #pads = [];
  /** Why the game cannot be reached. */
  #trouble = "";
  /** The server's answer to a message that it refused. */
  #complaint = "";
  /** Whether a turn has passed since the game started or paused. */
  #isRunning = false;
  #turn = { number: -1, since: 0 };
  #times = { drawn: 0, written: 0 };
  #size = "";

  /**
   * @param {HTMLElement} root
   * @param {Options} options
   */
  constructor(root, options) {
    this.#root = root;
    this.#options = options;
    const { stage, zoom, quit, controls, pads } = (this.#parts = build(root));
    this.#panel = new Panel(controls, (group, label, value) => {
      this.#board?.input(group, label, value);
      this.#write();
    });
    // In a game of keys, a resting mouse should put no tooltip over the board, unless the game waits.
    listenToPointer(stage, () => (this.#pads.length && this.#isRunning ? undefined : this.#board));
    listenToKeys(options.keys, () => this.#pads, () => options.onAway?.(), this.#life.signal);
    pads.onpointerdown = (event) => {
      event.preventDefault();
      this.focus();
    };
    zoom.onclick = () => this.#board?.zoom();
    quit.onblur = () => write(quit, this.#table?.local ? "Stop" : "Give up");
    quit.onclick = () => (quit.textContent === "Give up" ? write(quit, "Really give up?") : options.send({ type: "leave" }));
    this.#write();
    requestAnimationFrame((time) => this.#animate(time));
  }

  /** @param {import("./frames.js").Frame} frame */
  receive(frame) {
    try {
      if (frame instanceof Uint8Array) return this.#takePosition(frame);
      if (frame.type === "table") this.#takeTable(frame);
      if (frame.type === "end") this.#end = frame;
      if (frame.type === "error") this.#complaint = sentence(frame.message);
    } catch (error) {
      this.#trouble = messageOf(error);
    }
    this.#admit();
  }

  /** @param {string} text Why the game cannot be reached. The next `table` says that it can. */
  interrupt(text) {
    [this.#trouble, this.#complaint] = [text, ""];
    this.#admit();
  }

  /** The clock has stopped. */
  hold() {
    this.#isRunning = false;
  }

  focus() {
    this.#parts.stage.focus({ preventScroll: true });
  }

  close() {
    this.#life.abort();
    this.#clear();
    this.#root.replaceChildren();
  }

  /** @param {import("./frames.js").Table} table */
  #takeTable(table) {
    const identity = (/** @type {typeof table} */ { rules, you, seats }) => JSON.stringify([rules, you, seats.map(({ name }) => name)]);
    const earlier = this.#table;
    // The server lets go of a person's keys when they come back.
    if (this.#trouble || !earlier?.started) this.#pads.forEach((pad) => pad.repeat());
    [this.#table, this.#trouble] = [table, ""];
    if (!this.#end && (!earlier || identity(earlier) !== identity(table))) {
      if (earlier?.seats.length !== table.seats.length) this.#position = [];
      this.#rebuild(table);
    }
    if (table.started && !earlier?.started) {
      this.#isRunning = false;
      if (this.#pads.length && !table.local) this.focus();
    }
  }

  /** @param {Uint8Array} frame */
  #takePosition(frame) {
    // The result stays until the next game has something to show.
    if (this.#end && this.#table && isBriefing(frame)) {
      [this.#end, this.#position] = [undefined, []];
      this.#parts.news.replaceChildren();
      this.#rebuild(this.#table);
      this.#admit();
    }
    this.#position = isBriefing(frame) ? [frame] : [this.#position[0], frame];
    this.#complaint = "";
    this.#board?.receive(frame);
  }

  /** @param {import("./frames.js").Table} table */
  #rebuild(table) {
    const { theatre, stage, pads, quit } = this.#parts;
    this.#clear();
    this.#board = new LiveBoard(theatre, stage, table.rules, table.seats.map(({ name }) => name), table.you ?? undefined);
    for (const frame of this.#position) this.#board.receive(frame);
    // That turn's news has been told.
    this.#board.report();
    this.#pads = (table.you === null ? [] : layoutsFor(table)).map((layout, seat, { length }) => {
      const title = length > 1 ? table.seats[seat].name : "";
      return new Pad(pads, title, layout, (act) => this.#end || this.#options.send({ type: "act", ...act, ...(table.local && { seat }) }));
    });
    write(quit, table.local ? "Stop" : "Give up");
  }

  #clear() {
    const { theatre, stage, banner, pads } = this.#parts;
    this.#pads.forEach((pad) => pad.release());
    this.#board?.free();
    [this.#board, this.#pads, this.#isRunning, this.#turn] = [undefined, [], false, { number: -1, since: 0 }];
    theatre.querySelectorAll(".viewer-scoreboard, .viewer-tooltip").forEach((element) => element.remove());
    for (const element of [stage, banner, pads]) element.replaceChildren();
    stage.classList.remove("viewer-zoomed");
    banner.hidden = true;
  }

  #admit() {
    this.#board?.open(Boolean(this.#table?.started) && !this.#trouble && !this.#end);
  }

  /** @param {number} time */
  #animate(time) {
    if (this.#life.signal.aborted) return;
    requestAnimationFrame((next) => this.#animate(next));
    pollGamepads(this.#options.keys, this.#end ? [] : this.#pads);
    const { stage } = this.#parts;
    const size = `${stage.clientWidth} ${stage.clientHeight} ${devicePixelRatio}`;
    this.#board?.draw((time - (this.#times.drawn || time)) / 1000, size !== this.#size);
    [this.#times.drawn, this.#size] = [time, size];
    const act = this.#board?.act();
    if (act) this.#options.send(JSON.parse(act));
    if (act || time - this.#times.written >= TEXT_INTERVAL_MS) this.#write();
  }

  #write() {
    const { app, curtain, banner, status, notice, turn, zoom, quit, pads, hint, news } = this.#parts;
    const [table, end, now] = [this.#table, this.#end, (this.#times.written = this.#times.drawn)];
    /** @type {import("./frames.js").Report | null} */
    const report = JSON.parse(this.#board?.report() ?? "null");
    if (report && report.turn !== this.#turn.number) {
      if (this.#turn.number >= 0 && !this.#isRunning && this.#pads.length) this.#board?.leave();
      [this.#isRunning, this.#turn] = [this.#turn.number >= 0, { number: report.turn, since: now }];
    }
    const state =
      end && (!report || report.at_rest) ? "over"
      : this.#trouble ? "offline"
      : !end && !(table?.started && report) ? "waiting"
      : !end && table?.ticks_per_second && !this.#isRunning ? "ready"
      : "playing";
    const isPlayer = typeof table?.you === "number" && !end;
    Object.assign(this.#root.dataset, { state, turn: report?.turn ?? 0, due: report?.due ?? false });
    app.classList.toggle("live-of-clicks", isPlayer && !this.#pads.length);

    write(curtain, this.#curtain(state));
    write(status, table && report ? this.#status(state, table, report, now) : "");
    write(turn, report && !table?.ticks_per_second ? `Turn ${report.turn.toLocaleString("en")}` : "");
    write(notice, end ? "" : this.#complaint || (report?.notice ?? ""));
    write(hint, isPlayer && report ? `${report.hint} ${advice(table)}` : "");
    this.#panel.show(isPlayer ? (report?.form.groups ?? []) : []);
    if (table && report) tell(news, table, report.news);
    [quit.hidden, pads.hidden, zoom.hidden] = [!isPlayer || state === "offline", !isPlayer, this.#pads.length > 0];
    if (state === "over" && table && end && banner.hidden) {
      showResult(banner, table, end, this.#options.again);
      banner.hidden = false;
      if (this.#options.keys.contains(document.activeElement)) banner.focus({ preventScroll: true });
    }
  }

  /** @param {string} state */
  #curtain(state) {
    if (state === "waiting") return this.#table ? delay(this.#table) : "Connecting…";
    if (state === "ready" && !this.#table?.local) return "Get ready…";
    return state === "offline" ? this.#trouble : "";
  }

  /**
   * @param {string} state
   * @param {import("./frames.js").Table} table
   * @param {import("./frames.js").Report} report
   * @param {number} now
   */
  #status(state, table, report, now) {
    if (this.#end) return "The game is over.";
    if (table.local && state === "ready") {
      return this.#root.contains(document.activeElement) ? "Press a key to play." : "Click the board, then press a key to play.";
    }
    const isAwaited = (/** @type {import("./frames.js").Place} */ place, /** @type {number} */ seat) =>
      place.by_hand && !place.out && seat !== table.you && report.waiting_for.includes(seat);
    const people = table.seats.filter(isAwaited);
    if (state === "playing" && people.length && !report.due && now - this.#turn.since > PATIENCE_MS) return waitingFor(people);
    return table.you === null ? "You are watching." : report.form.prompt;
  }
}
