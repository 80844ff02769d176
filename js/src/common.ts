// What every import of the package has.
export { type ErrorCode, GramsiftError } from "./errors.js";
export { load } from "./model.js";
export type * from "./types.js";
