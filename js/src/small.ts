import { builtIn } from "./model.js";
import { model } from "./packed/small.js";
import { unpack } from "./unpack.js";

export const { detect, languages } = builtIn(() => unpack(model));
