import { inflateSync } from "./packed/fflate.js";

/**
 * Gives the bytes that scripts/build.js packed into a string.
 *
 * Fetching them as files would need a top-level `await`. That fails in `require` and in
 * a worker as Vite bundles it, and makes a worker miss the messages that come meanwhile.
 */
export function unpack(packed: string): Uint8Array<ArrayBuffer> {
  // Node's own is three times as quick. Bundlers would try to resolve an import of it.
  const zlib = globalThis.process?.getBuiltinModule?.("node:zlib");
  if (zlib) {
    return zlib.inflateRawSync(Buffer.from(packed, "base64"), { chunkSize: 1 << 20 });
  }
  const characters = atob(packed);
  const deflated = new Uint8Array(characters.length);
  for (let i = 0; i < deflated.length; i++) {
    deflated[i] = characters.charCodeAt(i);
  }
  return inflateSync(deflated) as Uint8Array<ArrayBuffer>;
}
