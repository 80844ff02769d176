import { GramsiftError, typeOf } from "./errors.js";
import type { Handle } from "./handle.js";
import { indexString } from "./offsets.js";
import { encodeOptions } from "./options.js";
import type { Detection, Explanation, Hit, Language, Method, Model, Vector } from "./types.js";

// An array goes to the engine in batches, so that its memory does not grow with their number.
const BATCH_TEXTS = 256;
const BATCH_UNITS = 1 << 18;

/** Each method's last step, from the engine's fields for a text to its answer. */
const finishers = {
  detect(detection: Detection, text: string): Detection {
    if (detection.spans) {
      indexString(text, detection.spans);
    }
    return detection;
  },

  predict(prediction: { explanation?: Explanation }, text: string): unknown {
    indexString(text, prediction.explanation?.words);
    return prediction;
  },

  transform: (vector: Vector): Vector => vector,

  search({ hits, error }: { hits: Hit[]; error: string | null }): Hit[] {
    if (error !== null) {
      // A file's checksums were verified when it was loaded, so it is the id that is wrong.
      throw new GramsiftError("bad_option", error, { option: "like" });
    }
    for (const hit of hits) {
      indexString(hit.text, hit.matches);
      indexString(hit.excerpt ?? hit.opening, hit.marks);
    }
    return hits;
  },
};

/** Makes the function that answers a text, or an array of them, with a model. */
export function method<Options, Answer>(handle: Handle, name: keyof typeof finishers): Method<Options, Answer> {
  const finish = finishers[name] as (fields: unknown, text: string) => unknown;
  const call = (input: unknown, options?: unknown): unknown => {
    const request = `${name} ${encodeOptions(name, options)}`;
    if (typeof input === "string") {
      return finish((handle.answer([request, input]) as unknown[])[0], input);
    }
    const isMany = Array.isArray(input);
    const texts = isMany ? Array.from(input, (text, i) => checkText(name, text, i)) : [checkText(name, input)];
    const fields = answerAll(handle, request, texts);
    const answers = texts.map((text) => (text === null ? null : finish(fields.next().value, text)));
    fields.next(); // Even with no texts, the options are checked.
    return isMany ? answers : answers[0];
  };
  return call as Method<Options, Answer>;
}

/** Makes the function that lists a detector's languages. */
export function languageLister(handle: Handle): Model["languages"] {
  return (options) => handle.answer([`languages ${encodeOptions("languages", options)}`]) as Language[];
}

function checkText(name: string, text: unknown, place?: number): string | null {
  if (typeof text === "string" || text === null || text === undefined) {
    return text ?? null;
  }
  const wanted =
    place === undefined ? "give a string, null or an array of them" : `texts[${place}] must be a string or null`;
  throw new TypeError(`${name}: ${wanted}, not ${typeOf(text)}`);
}

/** Yields the fields of each text that is not null. */
function* answerAll(handle: Handle, request: string, texts: readonly (string | null)[]): Generator<unknown, void> {
  let parts = [request];
  let units = 0;
  for (const text of texts.filter((text) => text !== null)) {
    if (parts.length > BATCH_TEXTS || units > BATCH_UNITS) {
      yield* handle.answer(parts) as unknown[];
      parts = [request];
      units = 0;
    }
    parts.push(text);
    units += text.length;
  }
  yield* handle.answer(parts) as unknown[];
}
