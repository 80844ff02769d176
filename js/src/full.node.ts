import { readFileSync } from "node:fs";
import { builtIn } from "./model.js";

export * from "./common.js";

export const { detect, languages } = builtIn(() => readFileSync(new URL("./full.model", import.meta.url)));
