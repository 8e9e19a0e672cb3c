import { Json } from "./json";

const enum Char {
  Space = 0x20,
  Quote = 0x22,
  Comma = 0x2c,
  Colon = 0x3a,
  OpenList = 0x5b,
  Backslash = 0x5c,
  CloseList = 0x5d,
  F = 0x66,
  N = 0x6e,
  T = 0x74,
  OpenObject = 0x7b,
  CloseObject = 0x7d,
}

/** Trusts the arena to send valid JSON. */
export function parse(bytes: ArrayBuffer): Json {
  return new Parser(String.UTF8.decode(bytes)).value();
}

class Parser {
  private at: i32 = 0;

  constructor(private text: string) {}

  value(): Json {
    const first = this.skipGap();
    if (first == Char.Quote) return Json.of(this.string());
    if (first == Char.OpenList || first == Char.OpenObject) {
      const json = first == Char.OpenList ? Json.list() : Json.object();
      for (this.at++; !isClosing(this.skipGap()); ) {
        if (first == Char.OpenList) json.push(this.value());
        else json.set(this.string(), this.value());
      }
      this.at++;
      return json;
    }

    const start = this.at;
    while (!isGap(this.peek()) && !isClosing(this.peek())) this.at++;
    if (first == Char.N) return Json.nothing();
    if (first == Char.T || first == Char.F) return Json.of(first == Char.T);
    return Json.of(parseFloat(this.text.slice(start, this.at)));
  }

  private string(): string {
    let unescaped = "";
    let start = ++this.at;
    while (this.peek() != Char.Quote) {
      if (this.text.charCodeAt(this.at++) != Char.Backslash) continue;
      unescaped += this.text.slice(start, this.at - 1);
      unescaped += this.escape();
      start = this.at;
    }
    const rest = this.text.slice(start, this.at++);
    return unescaped.length > 0 ? unescaped + rest : rest;
  }

  private escape(): string {
    const letter = this.text.charAt(this.at++);
    if (letter == "u") {
      this.at += 4;
      return String.fromCharCode(i32.parse(this.text.slice(this.at - 4, this.at), 16));
    }
    const control = "bfnrt".indexOf(letter);
    return control >= 0 ? "\b\f\n\r\t".charAt(control) : letter;
  }

  private skipGap(): i32 {
    while (isGap(this.peek())) this.at++;
    return this.peek();
  }

  /** Gives -1 at the end. */
  private peek(): i32 {
    return this.text.charCodeAt(this.at);
  }
}

function isGap(code: i32): bool {
  return code == Char.Comma || code == Char.Colon || (code >= 0 && code <= Char.Space);
}

function isClosing(code: i32): bool {
  return code == Char.CloseList || code == Char.CloseObject || code < 0;
}
