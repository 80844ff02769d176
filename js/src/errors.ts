/** What went wrong, for a program to tell errors apart. */
export type ErrorCode =
  "bad_option" | "not_model" | "truncated" | "damaged" | "newer" | "wrong_kind" | "over_limit" | "freed" | "failed";

/** Every error but for an argument of the wrong type, which is a `TypeError`. The next call works. */
export class GramsiftError extends Error {
  override readonly name = "GramsiftError";
  readonly code: ErrorCode;
  /** The option to change, if one is at fault. */
  readonly option: string | undefined;

  constructor(code: ErrorCode, message: string, details: { option?: string | undefined; cause?: unknown } = {}) {
    super(message, details);
    this.code = code;
    this.option = details.option;
  }
}

/** Names the type of a value, in any realm: "Number", "Map", "Promise". */
export function typeOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
