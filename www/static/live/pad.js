// One person's keys, gamepad and touch buttons. The buttons on the page also say which key is which.

import { add } from "./dom.js";

const DEAD_ZONE = 0.45;
/** The sine of 22.5 degrees, which gives each of the eight directions an equal share of the stick. */
const DIAGONAL = 0.383;
const CAPS = new Map([["ArrowUp", "↑"], ["ArrowLeft", "←"], ["ArrowRight", "→"], ["ArrowDown", "↓"]]);

export class Pad {
  #layout;
  #keys;
  #drive;
  /** What is held, by what holds it, oldest first. @type {Map<string, string>} */
  #held = new Map();
  #sent = "";
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} parent
   * @param {string} title Whose it is, if there are several.
   * @param {import("./layouts.js").Layout} layout
   * @param {import("./layouts.js").Send} send
   */
  constructor(parent, title, layout, send) {
    this.#layout = layout;
    this.#keys = [...layout.directions, ...layout.actions];
    this.#drive = layout.driver(send);
    const pad = add(parent, "div", "live-pad", { role: "group", ariaLabel: `Keys ${title}`, oncontextmenu: () => false });
    if (title) add(pad, "strong", "live-owner", { textContent: title });
    const [cross, actions] = [add(pad, "div", "live-cross"), add(pad, "div", "live-actions")];
    for (const key of layout.directions) this.#addButton(cross, key);
    for (const key of layout.actions) this.#addButton(actions, key);
  }

  /**
   * Returns whether the key is one of this pad's.
   * @param {string} code
   * @param {boolean} isDown
   */
  key(code, isDown) {
    const key = this.#keys.find(({ codes }) => codes.includes(code));
    if (key) this.#change([[code, key.name, isDown]]);
    return Boolean(key);
  }

  /** @param {Gamepad[]} gamepads All of them act as one. */
  poll(gamepads) {
    /** @type {(key: import("./layouts.js").Key, gamepad: Gamepad) => boolean} */
    const presses = (key, { buttons, axes: [x = 0, y = 0] }) => {
      const length = Math.hypot(x, y);
      const lean = [-y, -x, x, y][this.#layout.directions.indexOf(key)] ?? 0;
      return (length > DEAD_ZONE && lean > DIAGONAL * length) || key.buttons.some((button) => buttons[button]?.pressed);
    };
    this.#change(this.#keys.map((key) => [`pad ${key.name}`, key.name, gamepads.some((gamepad) => presses(key, gamepad))]));
  }

  /** For when the page may never hear that a key went up. */
  release() {
    this.#change([...this.#held].map(([source, name]) => [source, name, false]));
  }

  /** The game forgets what is held when a person comes back, and when it begins. */
  repeat() {
    if (this.#sent) this.#drive(this.#sent.split(" "));
  }

  /** @param {[source: string, name: string, isDown: boolean][]} changes */
  #change(changes) {
    for (const [source, name, isDown] of changes) {
      if (isDown) this.#held.set(source, name);
      else this.#held.delete(source);
    }
    const held = [...new Set(this.#held.values())];
    if (held.join(" ") === this.#sent) return;
    this.#sent = held.join(" ");
    for (const [name, button] of this.#buttons) button.classList.toggle("live-held", held.includes(name));
    this.#drive(held);
  }

  /**
   * @param {HTMLElement} parent
   * @param {import("./layouts.js").Key} key
   */
  #addButton(parent, { name, label, codes }) {
    const button = add(parent, "button", "live-key", { type: "button", tabIndex: -1 });
    add(button, "span", "live-key-label", { textContent: label });
    const caps = add(button, "span", "live-caps");
    for (const code of codes) add(caps, "kbd", "live-cap", { textContent: CAPS.get(code) ?? code.replace("Key", "") });
    /** @type {(isDown: boolean) => (event: PointerEvent) => void} */
    const touch = (isDown) => (event) => this.#change([[`finger ${event.pointerId}`, name, isDown]]);
    button.onpointerdown = (event) => {
      // A finger is otherwise tied to the button that it came down on, and could not slide to the next.
      if (button.hasPointerCapture(event.pointerId)) button.releasePointerCapture(event.pointerId);
      touch(true)(event);
    };
    button.onpointerenter = (event) => touch(event.pointerType === "touch")(event);
    button.onpointerup = button.onpointerleave = button.onpointercancel = touch(false);
    this.#buttons.set(name, button);
  }
}
