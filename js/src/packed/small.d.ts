// scripts/build.js writes this module.

/** The small language model, deflated, and then in Base64. */
export const model: string;
