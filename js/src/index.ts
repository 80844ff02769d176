export * from "./common.js";
// A module of its own, so that a bundle which only loads files leaves the model out.
export { detect, languages } from "./small.js";
