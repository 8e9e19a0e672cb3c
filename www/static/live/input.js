// Carries the browser's events to the board and the pads.

/** A pointer that moves less than this between down and up has clicked, in CSS pixels. */
const CLICK_SLOP = 8;

/**
 * @param {HTMLElement} stage
 * @param {() => import("../viewer.js").LiveBoard | undefined} board
 */
export function listenToPointer(stage, board) {
  /** @type {PointerEvent | undefined} */
  let press;
  let isDrag = false;
  /** @param {PointerEvent} event */
  const point = (event) => {
    const { left, top } = stage.getBoundingClientRect();
    board()?.point(event.clientX - left, event.clientY - top, isDrag);
  };
  stage.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    [press, isDrag] = [event, false];
    point(event);
  };
  stage.onpointermove = (event) => {
    if (!event.isPrimary) return;
    isDrag ||= Boolean(press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_SLOP);
    point(event);
  };
  stage.onpointerup = (event) => {
    if (!event.isPrimary) return;
    if (press && !isDrag) board()?.click();
    [press, isDrag] = [undefined, false];
  };
  stage.onpointerleave = stage.onpointercancel = (event) => {
    [press, isDrag] = [undefined, false];
    // A finger leaves as soon as it lifts, but what it tapped should stay on show.
    if (event.pointerType !== "touch") board()?.leave();
  };
}

/**
 * @param {HTMLElement | Document} scope Where the focus must be.
 * @param {() => import("./pad.js").Pad[]} pads
 * @param {() => void} onAway Called when the focus leaves the scope.
 * @param {AbortSignal} signal
 */
export function listenToKeys(scope, pads, onAway, signal) {
  const release = () => pads().forEach((pad) => pad.release());
  const leave = () => {
    release();
    onAway();
  };
  addEventListener("keydown", (event) => {
    // While Command is down, macOS reports no other key going up.
    if (event.metaKey) return release();
    const { target, code } = event;
    if (event.ctrlKey || event.altKey || !(target instanceof Element) || !scope.contains(target)) return;
    const keepsKey = code === "Space" ? "button:not(.live-key), summary, input, select, textarea" : "input, select, textarea";
    if (target.matches(keepsKey) || target.closest("[contenteditable]")) return;
    if (pads().some((pad) => pad.key(code, true))) event.preventDefault();
  }, { signal });
  addEventListener("keyup", ({ code }) => pads().forEach((pad) => pad.key(code, false)), { signal });
  addEventListener("blur", leave, { signal });
  addEventListener("contextmenu", ({ defaultPrevented }) => defaultPrevented || release(), { signal });
  document.addEventListener("visibilitychange", leave, { signal });
  addEventListener("focusout", ({ target, relatedTarget }) => {
    const holds = (/** @type {EventTarget | null} */ node) => node instanceof Node && scope.contains(node);
    if (scope !== document && holds(target) && !holds(relatedTarget)) leave();
  }, { signal });
}

/**
 * Gives each pad a gamepad of its own, or a lone pad all of them.
 * @param {HTMLElement | Document} scope
 * @param {import("./pad.js").Pad[]} pads
 */
export function pollGamepads(scope, pads) {
  if (!pads.length) return;
  const isHere = document.hasFocus() && scope.contains(document.activeElement);
  // Some browsers have no gamepads for a page that came over plain HTTP.
  const gamepads = (isHere ? [...(navigator.getGamepads?.() ?? [])] : []).filter((gamepad) => gamepad !== null);
  pads.forEach((pad, index) => pad.poll(pads.length === 1 ? gamepads : gamepads.slice(index, index + 1)));
}
