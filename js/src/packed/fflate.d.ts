// scripts/build.js copies fflate here, so that the package depends on nothing.
export { inflateSync } from "fflate";
