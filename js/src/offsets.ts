import type { Range } from "./types.js";

/** Turns offsets into the UTF-8 of a text into those of the string. For ranges in order it takes one pass. */
export function indexString(text: string, ranges: readonly Range[] | undefined): void {
  let unit = 0;
  let byte = 0;
  const seek = (offset: number): number => {
    while (byte > offset) {
      byte -= bytesOfUnit(text, --unit);
    }
    while (byte < offset && unit < text.length) {
      byte += bytesOfUnit(text, unit++);
    }
    return unit;
  };
  for (const range of ranges ?? []) {
    range.start = seek(range.start);
    range.end = seek(range.end);
  }
}

/** Each half of a pair counts two bytes. A lone surrogate was sent as U+FFFD, which has three. */
function bytesOfUnit(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (code < 0x800) {
    return code < 0x80 ? 1 : 2;
  }
  const pairStart = code >= 0xdc00 && code <= 0xdfff ? at - 1 : at;
  return (text.codePointAt(pairStart) ?? 0) > 0xffff ? 2 : 3;
}
