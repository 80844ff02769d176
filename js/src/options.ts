import { GramsiftError, typeOf } from "./errors.js";

type Options = Record<string, unknown>;

/** Writes options as JSON. Their names, defaults and limits are the engine's to check. */
export function encodeOptions(method: string, options: unknown): string {
  if (options === undefined || options === null) {
    return "{}";
  }
  if (!isRecord(options)) {
    throw new TypeError(`${method}: the options must be an object, not ${typeOf(options)}`);
  }
  const plain = entriesOf(options).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, plainOf(name, value)]],
  );
  return JSON.stringify(withoutShorthands(Object.fromEntries(plain)));
}

function isRecord(value: unknown): value is Options {
  return typeOf(value) === "Object";
}

/** Gives inherited fields and a class's getters too, which JSON would leave out. */
function entriesOf(record: Options): [string, unknown][] {
  const names = new Set<string>();
  for (const name in record) {
    names.add(name);
  }
  const parentOf = Object.getPrototypeOf;
  for (let ancestor = parentOf(record); ancestor && parentOf(ancestor); ancestor = parentOf(ancestor)) {
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(ancestor))) {
      if (get) {
        names.add(name);
      }
    }
  }
  return Array.from(names, (name) => [name, record[name]]);
}

/** Copies a value into one that JSON keeps. NaN would become null, and a Map or a Set {}, and so pass for no option. */
function plainOf(option: string, value: unknown, depth = 0): unknown {
  const deepest = 2; // as in where.year[0]; a cycle ends here too
  if (Array.isArray(value) && depth < deepest) {
    return Array.from(value, (item) => plainOf(option, item, depth + 1));
  }
  if (isRecord(value) && depth < deepest) {
    return Object.fromEntries(entriesOf(value).map(([name, item]) => [name, plainOf(option, item, depth + 1)]));
  }
  if (value === undefined || value === null) {
    return null;
  }
  if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
    return value;
  }
  const found = typeof value === "number" ? String(value) : `a value of type ${typeOf(value)}`;
  throw new GramsiftError("bad_option", `${option} cannot take ${found}`, { option });
}

function withoutShorthands(options: Options): Options {
  const { hints, where } = options;
  if (isRecord(hints)) {
    return { ...options, hints: Object.entries(hints).map(asHint) };
  }
  if (isRecord(where)) {
    const columns = Object.entries(where).map(([column, values]) => [column, [values].flat().map(asKept)]);
    return { ...options, where: Object.fromEntries(columns) };
  }
  return options;
}

function asHint([tag, weight]: [string, unknown]): string {
  if (typeof weight !== "number" || weight <= 0) {
    const message = `hints must have a positive number for ${JSON.stringify(tag)}, as in { de: 50 }`;
    throw new GramsiftError("bad_option", message, { option: "hints" });
  }
  return `${tag}=${weight}`;
}

/** An index keeps its columns as text. */
function asKept(value: unknown): unknown {
  return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
}
