import js from "@eslint/js";
import globals from "globals";

// Paths are from the top of the repository.
export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  // Tests run in Node, but hand functions to the browser.
  { files: ["www/tests/**", "www/bench/**", "www/editor/bundle.js", "scripts/**"], languageOptions: { globals: globals.node } },
];
