// The module that wasm-bindgen generates from the viewer crate, served as /static/viewer.js.

export default function init(options: { module_or_path: string }): Promise<unknown>;

/** Builds the viewer inside `root`. A compact one has only the scoreboard and the board, and loops. */
export function mount(root: HTMLElement, replay: Uint8Array, compact: boolean): void;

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
