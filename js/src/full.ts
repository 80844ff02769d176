import { GramsiftError } from "./errors.js";
import { builtIn } from "./model.js";

export * from "./common.js";

// This model is too large to be packed into a script. Bundlers know this way of naming a file.
const response = await fetch(new URL("./full.model", import.meta.url));
// A development server may answer with its front page for a file that it lacks.
if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) {
  throw new GramsiftError("failed", `the full model is not served at ${response.url} (status ${response.status})`);
}
const file = new Uint8Array(await response.arrayBuffer());

export const { detect, languages } = builtIn(() => file);
