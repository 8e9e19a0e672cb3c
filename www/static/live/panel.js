// Draws a game's form. It is described afresh many times a second, so elements are kept and patched: a list stays open,
// and a field keeps what is being typed.

import { add, write } from "./dom.js";

/** @typedef {import("./frames.js").Widget} Widget */
/** @typedef {(widget: any) => void} Patch */

export class Panel {
  #root;
  #use;
  /** By group and label. @type {Map<string, { element: HTMLElement, patch: Patch }>} */
  #parts = new Map();
  #shown = "";

  /**
   * @param {HTMLElement} parent
   * @param {(group: string, label: string, value: number) => void} use
   */
  constructor(parent, use) {
    this.#root = add(parent, "div", "live-form", { tabIndex: -1, role: "group", ariaLabel: "Your controls" });
    this.#use = use;
  }

  /** @param {import("./frames.js").Group[]} groups */
  show(groups) {
    const description = JSON.stringify(groups);
    if (description === this.#shown) return;
    this.#shown = description;
    const hadFocus = this.#root.contains(document.activeElement);
    const earlier = this.#parts;
    this.#parts = new Map();
    /** @type {(key: string, make: () => { element: HTMLElement, patch: Patch }) => { element: HTMLElement, patch: Patch }} */
    const part = (key, make) => {
      const kept = earlier.get(key) ?? make();
      this.#parts.set(key, kept);
      return kept;
    };
    const boxes = groups.map(({ title, widgets }) => {
      const { element: box } = part(title, () => {
        const element = add(this.#root, "fieldset", "live-group");
        add(element, "legend", "live-title", { textContent: title });
        return { element, patch() {} };
      });
      const elements = widgets.map((widget) => {
        const make = () => MAKERS[widget.kind](box, widget.label, (value) => this.#use(title, widget.label, value));
        const { element, patch } = part(`${title}\n${widget.label}`, make);
        patch(widget);
        return element;
      });
      arrange(box, [box.children[0], ...elements]);
      return box;
    });
    arrange(this.#root, boxes);
    if (hadFocus) this.#keepFocus();
  }

  /** When the focused control goes, the focus waits on the panel, and moves to the next controls that come. */
  #keepFocus() {
    if (this.#root.contains(document.activeElement) && document.activeElement !== this.#root) return;
    const next = this.#root.querySelector(".live-main") ?? this.#root.querySelector("button, select, input");
    (next instanceof HTMLElement ? next : this.#root).focus({ preventScroll: true });
  }
}

/**
 * Moves as few elements as it can, since one that moves loses the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
  });
}

/** @type {Record<Widget["kind"], (box: HTMLElement, label: string, use: (value: number) => void) => { element: HTMLElement, patch: Patch }>} */
const MAKERS = {
  button(box, label, use) {
    const element = add(box, "button", "live-button", { type: "button", textContent: label, onclick: () => use(0) });
    const detail = add(element, "small", "live-note");
    /** @param {import("./frames.js").Button} button */
    const patch = ({ note, main, pressed, barred }) => {
      write(detail, note);
      element.classList.toggle("live-main", main && !barred);
      // A barred button can still be reached and pressed, and then says why it is barred.
      Object.assign(element, { ariaPressed: pressed, ariaDisabled: barred && "true", title: barred ?? "" });
    };
    return { element, patch };
  },

  list(box, label, use) {
    const element = add(box, "label", "live-field live-list", { textContent: label });
    const select = add(element, "select", "live-input", { ariaLabel: label, onchange: () => use(Number(select.value)) });
    /** @param {import("./frames.js").List} list */
    const patch = ({ value, options }) => {
      select.length = options.length;
      options.forEach(([number, text], index) => {
        write(select.options[index], text);
        if (select.options[index].getAttribute("value") !== String(number)) select.options[index].value = String(number);
      });
      if (select.value !== String(value)) select.value = String(value);
    };
    return { element, patch };
  },

  number(box, label, use) {
    const element = add(box, "label", "live-field", { textContent: label });
    const input = add(element, "input", "live-input", { type: "number", inputMode: "numeric" });
    let accepted = "";
    input.oninput = () => input.value && use(Math.min(Math.max(input.valueAsNumber, 0), 2 ** 31));
    input.onblur = () => (input.value = accepted);
    /** @param {import("./frames.js").Field} field */
    const patch = ({ value, min, max }) => {
      accepted = String(value);
      Object.assign(input, { min, max }, document.activeElement === input ? {} : { value });
    };
    return { element, patch };
  },

  note: (box, label) => ({ element: add(box, "p", "live-note", { textContent: label }), patch() {} }),
};
