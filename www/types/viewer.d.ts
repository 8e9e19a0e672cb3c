// The module that wasm-bindgen generates from the viewer crate, served as /static/viewer.js.

export default function init(options: { module_or_path: string }): Promise<unknown>;

/** Builds the viewer inside `root`. A compact one has only the scoreboard and the board, and loops. */
export function mount(root: HTMLElement, replay: Uint8Array, compact: boolean): void;
