import { typeOf } from "./errors.js";
import { Handle } from "./handle.js";
import { languageLister, method } from "./methods.js";
import type { Model, Prediction } from "./types.js";

type Facts = Pick<Model, "kind" | "labels" | "dimensions">;

/**
 * Opens a classifier, detector, vectorizer or index that the command wrote. The bytes
 * are copied. For a model of numbers, write `load<NumberPrediction>(bytes)`.
 */
export function load<Answer = Prediction>(bytes: ArrayBufferLike | ArrayBufferView): Model<Answer> {
  const handle = handleOf(copyOf(bytes));
  return {
    ...(handle.open() as Facts),
    predict: method(handle, "predict"),
    detect: method(handle, "detect"),
    transform: method(handle, "transform"),
    search: method(handle, "search"),
    languages: languageLister(handle),
    free: () => handle.free(),
  };
}

/** Only the handle holds the file, so that freeing lets go of it. */
function handleOf(file: Uint8Array): Handle {
  return new Handle(() => file, false);
}

function copyOf(bytes: ArrayBufferLike | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(bytes)) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
  }
  if (typeOf(bytes).endsWith("ArrayBuffer")) {
    return new Uint8Array(bytes).slice();
  }
  const remedy = "as from readFileSync(path) or await response.arrayBuffer()";
  throw new TypeError(`load: give a file's bytes, ${remedy}, not ${typeOf(bytes)}`);
}

/** Makes one of the package's own detectors, which is read at its first call. */
export function builtIn(read: () => Uint8Array): Pick<Model, "detect" | "languages"> {
  const handle = new Handle(read, true);
  return { detect: method(handle, "detect"), languages: languageLister(handle) };
}
