// scripts/build.js writes this module. Bytes are deflated, and then in Base64.

/** The WebAssembly module, without its data. */
export const code: string;
/** What the module's memory must start with. */
export const memory: string;
