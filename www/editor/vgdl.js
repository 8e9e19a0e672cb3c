// Colours a VGDL description. It only looks at words: the engine does the checking.

import { StreamLanguage } from "@codemirror/language";

/** @type {[RegExp, string | null][]} The first that matches counts. */
const TOKENS = [
  [/^#.*/, "comment"],
  [/^(BasicGame|SpriteSet|LevelMapping|InteractionSet|TerminationSet)\b/, "keyword"],
  [/^\w+(?==)/, "propertyName.definition"],
  [/^-?\d+(\.\d+)?\b/, "number"],
  [/^[A-Z]\w+/, "className"],
  [/^\w+/, null],
  [/^>/, "keyword"],
];

export const vgdl = StreamLanguage.define({
  token(stream) {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
  languageData: { commentTokens: { line: "#" } },
});
