// The module that wasm-bindgen generates from the viewer crate, served as /static/viewer.js.

export default function init(options: { module_or_path: string }): Promise<{ memory: WebAssembly.Memory }>;
export function initSync(options: { module: WebAssembly.Module }): unknown;

/**
 * Builds a viewer inside `root`, in place of any earlier one. A file that is no replay shows the reason there.
 * Without a replay, the viewer waits for one to be dropped or opened.
 *
 * - `page` takes the whole page's keys and dropped files, and keeps `#turn=` in the URL.
 * - `pane` hears only what happens within it.
 * - `compact` has only the scoreboard and the board, and loops.
 *
 * `root` reports on the viewer through these attributes:
 *
 * | Attribute | Value |
 * |---|---|
 * | `data-state` | `checking`, and then `verified` or `mismatch`; or `error` |
 * | `data-turn` | The turn on show; 0 is the start |
 * | `data-turns` | The last turn that can be shown |
 * | `data-playing` | `true` or `false` |
 * | `data-hash` | Once checked, the hash of the last state that this engine computed |
 *
 * When a file takes the replay's place, `root` gets a `replayopened` event whose `detail` is the file's name.
 */
export function mount(root: HTMLElement, replay: Uint8Array | undefined, mode: "page" | "pane" | "compact"): Viewer;

export interface Viewer {
  /** Pauses at this turn. */
  seek(turn: number): void;
  play(): void;
  pause(): void;
  /** Opens the debugger on a seat, or returns false if the replay does not hold that seat's journal. */
  debug(seat: number): boolean;
  /** `details` is the private part, such as a traceback. It is empty without the seat's journal. */
  faults(seat: number): { turn: number; kind: string; message: string; details: string }[];
  /** Shows a file as if it had been dropped. */
  open(file: File): void;
  /** Empties the root, and frees the match and every listener. Later calls do nothing. */
  dispose(): void;
}

declare global {
  interface HTMLElementEventMap {
    replayopened: CustomEvent<string>;
  }
}

/** The scoreboard and the board of a live game. `viewer/src/live/mod.rs` describes each method. */
export class LiveBoard {
  constructor(theatre: HTMLElement, frame: HTMLElement, rules: string, names: string[], seat?: number);
  receive(frame: Uint8Array): void;
  open(isOpen: boolean): void;
  point(x: number, y: number, isDrag: boolean): void;
  leave(): void;
  zoom(): void;
  click(): void;
  input(group: string, label: string, value: number): void;
  act(): string | undefined;
  draw(seconds: number, wasResized: boolean): void;
  report(): string | undefined;
  free(): void;
}

/** A game of VGDL that is played in the page. `viewer/src/live/solo.rs` describes each method. */
export class Solo {
  constructor(settings: string, seed: string);
  table(): string;
  briefing(): Uint8Array;
  turn(): Uint8Array;
  step(actions: string[]): boolean;
  finish(): { result: string; replay: Uint8Array; free(): void };
  free(): void;
}

// `viewer/src/studio.rs` describes these three.
export function vgdlGames(): string[];
export function vgdlTexts(game: string, level: string): string[];
export function checkVgdl(game: string, level: string): { isInLevel: boolean; isError: boolean; line: number; message: string }[];
