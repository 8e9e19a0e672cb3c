// Starts the installed Chromium, for the tests and the benchmarks.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const DISABLED_FEATURES = [
  // Each new visitor gets a window, and for each window Chromium would spend a second preparing the address bar's pop-ups.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // A visitor never gets the process that was kept ready for the one before.
  "SpareRendererForSitePerProcess",
  // This list replaces Playwright's own, of which these matter here.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "BoundaryEventDispatchTracksNodeRemoval",
  "DestroyProfileOnBrowserClose",
  "GlobalMediaControls",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "OptimizationHints",
  "PaintHolding",
  "RenderDocument",
  "Translate",
];

/** @param {string[]} args */
export function launchChromium(...args) {
  const finder = fileURLToPath(new URL("../../scripts/find-chromium", import.meta.url));
  return chromium.launch({
    executablePath: execFileSync(finder, { encoding: "utf8" }).trim(),
    args: [`--disable-features=${DISABLED_FEATURES}`, "--no-proxy-server", ...args],
  });
}
