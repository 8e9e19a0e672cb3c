// The bundle of www/editor, served as /static/codemirror.js.

/** Lines count from 1. */
export interface Mark {
  line: number;
  severity: "error" | "warning";
}

export interface Editor {
  text(): string;
  /** Undo brings the old text back. */
  replace(text: string): void;
  /** These marks take the place of all others. */
  mark(lines: Mark[]): void;
  /** Scrolls a line into view, and leaves the cursor and the focus alone. */
  reveal(line: number): void;
  goTo(line: number): void;
}

export interface Options {
  text: string;
  label: string;
  language: "python" | "vgdl" | "text";
  onChange(): void;
}

/** Null if the build had no npm. */
export const richEditor: ((host: HTMLElement, options: Options) => Editor) | null;
