// Answers equal the command's, for files of every kind and version.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as small from "gramsift";
import * as full from "gramsift/full";
import { inCheckout, newFolder, run } from "./helpers.js";

const folder = newFolder();
const lines = (text) => text.split("\n").slice(0, -1);
const read = (path) => readFileSync(inCheckout(path), "utf8");
const texts = [
  ...lines(read("langid/full/testdata/awkward.jsonl")).map((line) => JSON.parse(line).text),
  ...lines(read("examples/articles.jsonl")).map((line) => JSON.parse(line).text),
  ...lines(read("examples/tickets-test.csv")),
  ...lines(read("examples/ratings.csv")),
  "😀 Zoë's café 𝒳 was charged twice 😀 and the sun is good",
  "😀 Сегодня в городе очень хорошая погода. 🎉 The weather is lovely today, so we are going out. 今天天气很好，我们出去玩。",
  '\ufeffa "quoted" \\ line\nand\0another\u2028',
  "",
];
writeFileSync(join(folder, "texts.jsonl"), texts.map((text) => `${JSON.stringify({ text })}\n`).join(""));

const gramsift = (...args) => run("gramsift", args, { cwd: folder });
const answersOf = (...args) => lines(gramsift(...args, "--format", "jsonl")).map((line) => JSON.parse(line));
const open = (path) => small.load(readFileSync(path));

function written(name, ...args) {
  gramsift(...args, name);
  return join(folder, name);
}

function testdata(name) {
  const files = readdirSync(inCheckout(name, "testdata")).filter((file) => /\.(model|index)$/.test(file));
  assert.notEqual(files.length, 0);
  return files.map((file) => inCheckout(name, "testdata", file));
}

/** The command's offsets count bytes. */
function countUnits(text, ranges) {
  const units = (bytes) => Buffer.from(text).subarray(0, bytes).toString().length;
  for (const range of ranges ?? []) {
    Object.assign(range, { start: units(range.start), end: units(range.end) });
  }
}

function compareDetector({ detect, languages }, modelFlags, cases) {
  for (const [options, ...flags] of [[{}], [{ top: 3, spans: true }, "--top=3", "--spans"], ...cases]) {
    const wanted = answersOf("detect", "texts.jsonl", ...modelFlags, ...flags);
    for (const [i, answer] of wanted.entries()) {
      countUnits(texts[i], answer.spans);
    }
    assert.deepEqual(detect(texts, options), wanted, flags.join(" "));
    assert.deepEqual(
      texts.map((text) => detect(text, options)),
      wanted,
    );
  }
  for (const codes of ["bcp47", "flores"]) {
    const listed = answersOf("languages", ...modelFlags, `--codes=${codes}`);
    assert.deepEqual(
      languages(codes === "bcp47" ? undefined : { codes }),
      listed.map(({ language, name }) => ({ language, name })),
    );
  }
}

test("the built-in detectors", () => {
  const cases = [
    [{ languages: ["de", "en", "zh"], force: true }, "--languages=de,en,zh", "--force"],
    [{ hints: ["nl", "pt=100"], codes: "flores" }, "--hint=nl,pt=100", "--codes=flores"],
    [{ hints: { af: 500 }, minConfidence: 0.9 }, "--hint=af=500", "--min-confidence=0.9"],
    [{ spans: true, codes: "iso639-3" }, "--spans", "--codes=iso639-3"],
  ];
  compareDetector(small, ["--model", inCheckout("langid/small/small.model")], cases);
  compareDetector(full, [], cases);
});

test("detectors", () => {
  for (const path of [...testdata("langid"), written("mine.model", "train-languages", "examples/languages", "-o")]) {
    compareDetector(open(path), ["--model", path], []);
  }
});

function writeWordVectors() {
  const words = [
    ...new Set(
      read("examples/tickets.csv")
        .toLowerCase()
        .match(/[a-z]+/g),
    ),
  ];
  const vectorOf = (i) => Array.from({ length: 16 }, (_, j) => Math.sin(i * i + 7 * i * j).toFixed(4)).join(" ");
  writeFileSync(
    join(folder, "words.vec"),
    `${words.length} 16\n${words.map((w, i) => `${w} ${vectorOf(i)}\n`).join("")}`,
  );
}

test("classifiers", () => {
  writeWordVectors();
  const trained = [
    written("tickets.model", "train", "examples/tickets.csv", "-o"),
    written("vectors.model", "train", "examples/tickets.csv", "--vectors=words.vec", "-o"),
    written("stars.model", "train", "examples/ratings.csv", "--label-column=stars", "--numeric", "-o"),
  ];
  for (const path of [...testdata("classify"), ...trained]) {
    const model = open(path);
    const cases = [[{}], [{ explain: true }, "--explain"]];
    if (model.labels) {
      const label = model.labels[1];
      cases.push(
        [{ top: 2, explainLabel: label }, "--top=2", `--explain-label=${label}`],
        [{ thresholds: { [label]: 0.2 } }, `--threshold=${label}=0.2`],
      );
    }
    if (path === trained[0]) {
      cases.push([{ minConfidence: 0.9 }, "--min-confidence=0.9"], [{ rejectRate: 0.3 }, "--reject-rate=0.3"]);
    }
    for (const [options, ...flags] of cases) {
      const wanted = answersOf("predict", "texts.jsonl", "--text-column=text", "--model", path, ...flags);
      for (const [i, answer] of wanted.entries()) {
        countUnits(texts[i], answer.explanation?.words);
        for (const unlabelled of [answer, answer.explanation].filter((part) => part?.label === "unknown")) {
          unlabelled.label = null;
        }
      }
      assert.deepEqual(model.predict(texts, options), wanted, `${path} ${flags}`);
    }
  }
});

test("vectorizers", () => {
  const fit = (name, ...flags) => written(name, "vectorize", "texts.jsonl", ...flags, "--save-model");
  const fitted = [fit("stems.model", "--stem=en", "--ngrams=1-2"), fit("hashed.model", "--hash-columns=1024")];
  for (const path of [...testdata("tfidf"), ...fitted]) {
    const wanted = answersOf("vectorize", "texts.jsonl", "--text-column=text", "--model", path);
    assert.deepEqual(
      open(path).transform(texts),
      wanted.map(({ id, ...vector }) => vector),
      path,
    );
  }
  assert.equal(open(fitted[1]).dimensions, 1024);
});

test("indexes", () => {
  const compare = (path, query, options, ...flags) => {
    const hits = open(path).search(query, options);
    const wanted = answersOf("search", "--index", path, options.like ? "--like" : "--query", query, ...flags);
    assert.notEqual(wanted.length, 0);
    for (const [i, hit] of wanted.entries()) {
      countUnits(hits[i].text, hit.matches);
      countUnits(hit.excerpt ?? hit.opening, hit.marks);
    }
    assert.deepEqual(
      hits.map(({ row, text, ...hit }) => hit),
      wanted,
    );
    return hits;
  };
  for (const path of testdata("rank")) {
    compare(path, "the sun", {});
  }
  const news = written("news.index", "index", "examples/articles.jsonl", "--column=label", "-o");
  compare(news, "water power", { where: { label: "food" } }, "--where=label=food");
  compare(news, "the", { top: 2, offset: 1, minScore: 0.01 }, "--top=2", "--offset=1", "--min-score=0.01");
  compare(news, "bread", { like: true }, "--top=10");
  const mixed = written("mixed.index", "index", "texts.jsonl", "-o");
  for (const query of ["cafe charged", "天气 wether"]) {
    compare(mixed, query, {});
    for (const hit of compare(mixed, query, { excerpt: true }, "--excerpt")) {
      assert.equal(hit.text, texts[hit.row]);
    }
  }
});
