// Prints the tables for the JavaScript package and its peers: main.mjs DEV_FOLDER RUNS
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { detectors, peerLanguages } from "./detectors.mjs";

const [dev, runs] = process.argv.slice(2);
const here = import.meta.dirname;
const SETS = ["words", "pairs", "sentences", "posts"];

/** Gives every nth line of a set, as the slower peers would take minutes over all. */
function readSet(name, nth) {
  const lines = readFileSync(`${dev}/${name}.tsv`, "utf8").split("\n").slice(0, -1);
  return lines.filter((_, i) => i % nth === 0).map((line) => line.split("\t"));
}

const primaryTags = new Map();

/** Spells any detector's code as the sets do. */
function primaryTag(code) {
  if (!primaryTags.has(code)) {
    const { language } = new Intl.Locale(code || "und");
    primaryTags.set(code, { no: "nb", fil: "tl", zlm: "ms" }[language] ?? language);
  }
  return primaryTags.get(code);
}

function printTable(header, rows) {
  const rule = header.map((_, i) => (i === 0 ? "---" : "--:"));
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log([line(header), `|${rule.join("|")}|`, ...rows.map(line), ""].join("\n"));
}

function gzippedMB(name) {
  const stdin = { contents: `export * from "${name}"`, resolveDir: here };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, format: "esm", charset: "utf8", write: false });
  const files = [outputFiles[0].contents];
  if (name === "gramsift/full") {
    files.push(readFileSync(new URL(import.meta.resolve("gramsift/full.model"))));
  }
  return files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1e6;
}

function printSpeed() {
  const input = JSON.stringify(readSet("sentences", 8).map(([, text]) => text));
  const measured = Object.keys(detectors).map((name) => ({ name, runs: [] }));
  for (let run = 0; run < Number(runs); run++) {
    for (const { name, runs } of measured) {
      runs.push(JSON.parse(execFileSync(process.execPath, [`${here}/measure.mjs`, name], { input })));
    }
  }
  const header = ["Import", "µs a sentence", "µs while warming up", "First answer, ms", "Gzipped MB", "Peak MB"];
  const rows = measured.map(({ name, runs }) => {
    const best = (figure) => Math.min(...runs.map((run) => run[figure])).toFixed(0);
    return [`\`${name}\``, best("warmUs"), best("coldUs"), best("firstMs"), gzippedMB(name).toFixed(2), best("peakMB")];
  });
  printTable(header, rows);
}

async function accuracies(name, sets, options) {
  const module = await import(name);
  return sets.map((texts) => {
    const tallies = new Map(texts.map(([language]) => [language, { right: 0, all: 0 }]));
    for (const [language, text] of texts) {
      tallies.get(language).right += Number(primaryTag(detectors[name](module, text, options)) === language);
      tallies.get(language).all++;
    }
    const sum = [...tallies.values()].reduce((sum, { right, all }) => sum + right / all, 0);
    return ((100 * sum) / tallies.size).toFixed(1);
  });
}

async function printAccuracy() {
  const allSets = SETS.map((name) => readSet(name, 5));
  const ours = new Set((await import("gramsift")).languages().map(({ language }) => language.split("-")[0]));
  const rows = [];
  for (const [peer, codes] of Object.entries(await peerLanguages())) {
    const languages = [...ours].filter((tag) => codes.map(primaryTag).includes(primaryTag(tag)));
    const sets = allSets.map((texts) => texts.filter(([language]) => languages.includes(language)));
    const add = async (title, name, options) => rows.push([title, ...(await accuracies(name, sets, options))]);
    await add(`**${languages.length} languages:** \`gramsift\``, "gramsift");
    await add("`gramsift` with `languages`", "gramsift", { languages });
    await add("`gramsift/full` with `languages`", "gramsift/full", { languages });
    for (const name of Object.keys(detectors).filter((name) => name.startsWith(peer))) {
      await add(`\`${name}\``, name);
    }
  }
  printTable(["Mean accuracy of a language, %", ...SETS], rows);
}

printSpeed();
await printAccuracy();
