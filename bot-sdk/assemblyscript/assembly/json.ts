const enum Kind {
  Null,
  Bool,
  Number,
  String,
  List,
  Object,
}

/** A JSON value. What is not there reads as null, and null as 0, false or empty, so calls can be chained. */
export class Json {
  private numeric: f64 = 0;
  private text: string = "";
  private names: string[] | null = null;
  private values: Json[] | null = null;

  private constructor(private kind: Kind) {}

  static nothing(): Json {
    return new Json(Kind.Null);
  }

  static list(): Json {
    const json = new Json(Kind.List);
    json.values = [];
    return json;
  }

  static object(): Json {
    const json = new Json(Kind.Object);
    json.names = [];
    json.values = [];
    return json;
  }

  /** Takes a bool, a number, a string, a `Json`, or an array of any of these. */
  static of<T>(value: T): Json {
    if (value instanceof Json) {
      return value;
    } else if (isArray<T>()) {
      const list = Json.list();
      for (let index = 0; index < value.length; index++) list.push(value[index]);
      return list;
    } else if (isString<T>()) {
      const json = new Json(Kind.String);
      json.text = changetype<string>(value);
      return json;
    } else {
      const json = new Json(isBoolean<T>() ? Kind.Bool : Kind.Number);
      json.numeric = f64(value);
      return json;
    }
  }

  get isNull(): bool {
    return this.kind == Kind.Null;
  }

  get bool(): bool {
    return this.numeric != 0;
  }

  /** A number that is too large, such as an amount of fuel, gives the nearest `i32`. */
  get int(): i32 {
    return i32(max(min(this.numeric, i32.MAX_VALUE), i32.MIN_VALUE));
  }

  get number(): f64 {
    return this.numeric;
  }

  get string(): string {
    return this.text;
  }

  /** A list's items, or an object's values. */
  get items(): Json[] {
    const values = this.values;
    return values ? values : [];
  }

  get keys(): string[] {
    const names = this.names;
    return names ? names : [];
  }

  at(index: i32): Json {
    const items = this.items;
    return index >= 0 && index < items.length ? items[index] : Json.nothing();
  }

  field(key: string): Json {
    return this.at(this.keys.indexOf(key));
  }

  /** Adds to a list, and returns the list. */
  push<T>(value: T): Json {
    if (this.kind != Kind.List) throw new Error("only a list can be pushed to");
    this.items.push(Json.of(value));
    return this;
  }

  /** Sets a key of an object, and returns the object. */
  set<T>(key: string, value: T): Json {
    if (this.kind != Kind.Object) throw new Error("only an object has keys to set");
    const known = this.keys.indexOf(key);
    this.items[known >= 0 ? known : this.keys.push(key) - 1] = Json.of(value);
    return this;
  }

  toString(): string {
    switch (this.kind) {
      case Kind.Bool:
        return this.bool.toString();
      case Kind.Number:
        return numeral(this.numeric);
      case Kind.String:
        return quoted(this.text);
      case Kind.List:
        return `[${this.items.join(",")}]`;
      case Kind.Object: {
        const members = new Array<string>(this.keys.length);
        for (let index = 0; index < members.length; index++) {
          members[index] = `${quoted(this.keys[index])}:${this.items[index]}`;
        }
        return `{${members.join(",")}}`;
      }
      default:
        return "null";
    }
  }
}

/** `toString` writes 3 as 3.0, which the arena would not take for an integer. */
function numeral(number: f64): string {
  if (!isFinite(number)) return "null";
  return Number.isSafeInteger(number) ? i64(number).toString() : number.toString();
}

function quoted(text: string): string {
  let escaped = "";
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code == 0x22 || code == 0x5c) {
      escaped += `${text.slice(start, index)}\\u${code.toString(16).padStart(4, "0")}`;
      start = index + 1;
    }
  }
  return `"${escaped}${text.slice(start)}"`;
}
