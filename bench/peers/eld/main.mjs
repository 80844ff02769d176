// Prints ELD's answer, from its largest model, for each line of standard input.
import { readFileSync } from "node:fs";
import { eld } from "eld/large";

const lines = readFileSync(0, "utf8").split("\n").slice(0, -1);
console.log(lines.map((line) => eld.detect(line).language || "und").join("\n"));
