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
  for (const [name, value] of Object.entries(options)) {
    refuseWhatJsonLoses(name, value);
  }
  return JSON.stringify(withoutShorthands(options));
}

function isRecord(value: unknown): value is Options {
  return typeOf(value) === "Object";
}

/** NaN would become null, and a Map or a Set {}, and so pass for no option. */
function refuseWhatJsonLoses(option: string, value: unknown, depth = 0): void {
  const deepest = 2; // as in where.year[0]; a cycle ends here too
  if ((Array.isArray(value) || isRecord(value)) && depth < deepest) {
    for (const item of Object.values(value)) {
      refuseWhatJsonLoses(option, item, depth + 1);
    }
    return;
  }
  const isPlain = typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (!isPlain && value !== undefined && value !== null) {
    const found = typeof value === "number" ? String(value) : `a value of type ${typeOf(value)}`;
    throw new GramsiftError("bad_option", `${option} cannot take ${found}`, { option });
  }
}

function withoutShorthands(options: Options): Options {
  const { hints, where } = options;
  if (isRecord(hints)) {
    return { ...options, hints: Object.entries(hints).map(([tag, weight]) => `${tag}=${weight}`) };
  }
  if (isRecord(where)) {
    const columns = Object.entries(where).map(([column, values]) => [column, [values].flat().map(asKept)]);
    return { ...options, where: Object.fromEntries(columns) };
  }
  return options;
}

/** An index keeps its columns as text. */
function asKept(value: unknown): unknown {
  return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
}
