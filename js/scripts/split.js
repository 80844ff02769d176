const DATA_SECTION = 11;
const HEADER_SIZE = 8;

/**
 * Takes the data out of a module that Go linked, as the memory that it would fill.
 *
 * Chromium compiles at most 8 MiB synchronously on a page's own thread, which the code
 * alone is well within. The memory also packs smaller than its 85,000 segments do.
 *
 * @param {Buffer} module
 * @returns {{ code: Buffer, memory: Buffer }}
 */
export function split(module) {
  let at = HEADER_SIZE;
  // LEB128. Addresses are signed, but none is negative.
  const number = () => {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = module.readUInt8(at++);
      value += (byte & 0x7f) * scale;
    }
    return value;
  };

  let sectionStart = at;
  while (module.readUInt8(at++) !== DATA_SECTION) {
    const size = number();
    at += size;
    sectionStart = at;
  }
  number(); // the section's size
  const segments = Array.from({ length: number() }, () => {
    const activeAtConstant = 0x0041;
    if (module.readUInt16BE(at) !== activeAtConstant) {
      throw new Error(`the data segment at byte ${at} is of a kind that Go did not use to write`);
    }
    at += 2;
    const address = number();
    at++; // the end of the constant
    const size = number();
    at += size;
    return { address, bytes: module.subarray(at - size, at) };
  });

  const memory = Buffer.alloc(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
  for (const { address, bytes } of segments) {
    memory.set(bytes, address);
  }
  return { code: Buffer.concat([module.subarray(0, sectionStart), module.subarray(at)]), memory };
}
