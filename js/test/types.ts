// Compiled, never run.
import { type Detection, detect, GramsiftError, load, type NumberPrediction } from "gramsift";
import * as full from "gramsift/full";

export function use(bytes: Uint8Array, maybe: string | null, either: string | string[], error: unknown) {
  detect("text", { languages: ["de"], hints: { de: 5 }, minConfidence: 0.5 }).language satisfies string;
  full.detect(["text"], { spans: true }) satisfies Detection[];
  full.languages({ codes: "flores" })[0].name satisfies string;
  detect(either) satisfies Detection | null | (Detection | null)[];
  detect(["text", null]) satisfies (Detection | null)[];
  load(bytes).predict("text").label satisfies string | null;
  load<NumberPrediction>(bytes.buffer).predict("text").value satisfies number;
  load(bytes).search(["text"], { where: { year: [2024, 2025] } })[0][0].score satisfies number;
  load(bytes).transform("text").values satisfies number[];
  (error instanceof GramsiftError && error.code === "damaged") satisfies boolean;

  // @ts-expect-error The answer may be null.
  detect(maybe).language;
  // @ts-expect-error There is no such option.
  detect("text", { top: 1, min_confidence: 0.5 });
  // @ts-expect-error A path is not bytes.
  load("tickets.model");
}
