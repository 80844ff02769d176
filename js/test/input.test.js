// Odd texts, bad options and damaged files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { detect, GramsiftError, languages, load } from "gramsift";
import { inCheckout, newManualFolder } from "./helpers.js";

const folder = newManualFolder();
const file = readFileSync(`${folder}/tickets.model`);
const tickets = load(file);
const news = load(readFileSync(`${folder}/public/articles.index`));
const GERMAN = "Wo ist der Bahnhof?";

function refuses(call, wanted) {
  assert.throws(call, wanted);
  assert.equal(detect(GERMAN).language, "de");
  assert.equal(tickets.predict("I was charged twice").label, "billing");
}

test("null keeps its place, across batches", () => {
  assert.equal(detect(null), null);
  assert.equal(news.search(undefined), null);
  assert.deepEqual(detect([]), []);
  assert.deepEqual(detect(new Array(2)), [null, null]);
  const kinds = [GERMAN, null, "", "Paris vaut bien une messe. ".repeat(200), undefined];
  const texts = Array.from({ length: 1500 }, (_, i) => kinds[i % 5]);
  assert.deepEqual(
    detect(texts).map((answer) => answer?.language ?? answer),
    texts.map((_, i) => ["de", null, "und", "fr", null][i % 5]),
  );
});

test("an empty text has no answer", () => {
  assert.deepEqual(detect(""), { language: "und", confidence: 0, name: "Unknown" });
  assert.equal(tickets.predict("").label, null);
  assert.deepEqual(news.search(""), []);
});

test("offsets index the string, lone surrogates and all", () => {
  for (const odd of ["\ud83d", "\ude00", "\ude00\ud83d", "\ud83d😀\ude00", "é€😀", "\ufeff"]) {
    const text = `${odd} I was ${odd} charged twice ${odd}`;
    const { words } = tickets.predict(text, { explain: true }).explanation;
    assert.ok(words.some((word) => word.text === "twice"));
    for (const word of words) {
      assert.equal(text.slice(word.start, word.end).toWellFormed(), word.text);
    }
    const mixed = `Сегодня в городе ${odd} очень хорошая погода. The weather is lovely today, so we go out ${odd}`;
    const { spans, shares } = detect(mixed, { spans: true, shares: true });
    assert.deepEqual(
      spans.map(({ start, end }) => [start, end]),
      [
        [0, mixed.indexOf("The")],
        [mixed.indexOf("The"), mixed.length],
      ],
    );
    assert.deepEqual(shares.map(({ language }) => language).sort(), ["en", "ru"]);
  }
});

test("a bad option is named as JavaScript spells it", () => {
  const cycle = {};
  cycle.de = cycle;
  const vectorizer = load(readFileSync(inCheckout("tfidf/testdata/vectorizer-v2.model")));
  for (const [call, options, message] of [
    [detect, { minConfidence: 2 }, /^minConfidence must be a number from 0 to 1$/],
    [detect, { minConfidence: Number.NaN }, /^minConfidence cannot take NaN$/],
    [detect, { min_confidence: 0.5 }, /did you mean minConfidence\?/],
    [detect, { languages: "de" }, /^languages must be an array of strings$/],
    [detect, { languages: new Set(["de"]) }, /^languages cannot take .* Set$/],
    [detect, { languages: ["klingon"] }, /languages.*klingon|klingon.*languages/],
    [detect, { languages: [] }, /^languages is empty/],
    [detect, { hints: { de: -1 } }, /^hints must have a positive number for "de"/],
    [detect, { hints: { de: "5" } }, /^hints must have a positive number for "de"/],
    [detect, { hints: cycle }, /hints/],
    [detect, { top: 1n }, /^top cannot take/],
    [detect, { top: 1.5 }, /^top must be a whole number/],
    [detect, { spans: "yes" }, /^spans must be true or false$/],
    [tickets.predict, { explainLabel: "spam" }, /no label "spam" for explainLabel/],
    [tickets.predict, { explainLabel: "" }, /^explainLabel is empty/],
    [tickets.predict, { thresholds: { login: undefined } }, /^thresholds must be/],
    [tickets.predict, { rejectRate: 0.1, minConfidence: 0.5 }, /minConfidence or rejectRate/],
    [tickets.predict, { thresholds: { spam: 0.5 } }, /thresholds/],
    [tickets.predict, { thresholds: new Map([["login", 0.5]]) }, /^thresholds cannot take .* Map$/],
    [news.search, { where: { year: 2024 } }, /year/],
    [news.search, { where: { label: undefined } }, /^where must be/],
    [news.search, { where: { label: new Array(1) } }, /^where must be/],
    [vectorizer.transform, { top: 1 }, /^top cannot apply/],
  ]) {
    for (const input of ["text", [], null]) {
      refuses(() => call(input, options), { code: "bad_option", option: Object.keys(options)[0], message });
    }
  }
  refuses(() => news.search("nothing", { like: true }), { code: "bad_option", option: "like", message: /"nothing"/ });
  refuses(() => languages({ codes: "iso" }), { code: "bad_option", option: "codes" });
  assert.deepEqual(detect(GERMAN, { top: undefined, languages: null, hints: [] }), detect(GERMAN));
  assert.deepEqual(news.search("water", { where: { label: [] } }), []);
});

test("options may be inherited, or be a class's getters", () => {
  class French {
    get languages() {
      return ["fr"];
    }
  }
  class Forced extends French {
    force = true;
  }
  assert.equal(detect(GERMAN, new Forced()).language, "fr");
  assert.equal(detect(GERMAN, Object.create({ codes: "iso639-3" })).language, "deu");
  assert.deepEqual(news.search("water", { where: Object.create({ label: "none" }) }), []);
});

test("an argument of the wrong type is a TypeError", () => {
  refuses(() => detect(5), { name: "TypeError", message: /not Number/ });
  refuses(() => detect([GERMAN, [GERMAN]]), { name: "TypeError", message: /texts\[1\]/ });
  refuses(() => detect(GERMAN, ["de"]), { name: "TypeError", message: /options must be an object/ });
  refuses(() => load("tickets.model"), { name: "TypeError", message: /bytes.* not String/ });
  refuses(() => load(Promise.resolve(file)), { name: "TypeError", message: /not Promise/ });
});

test("a file that cannot be used says why", () => {
  refuses(() => load(new Uint8Array()), { code: "truncated" });
  refuses(() => load(Buffer.from("<!doctype html>")), { code: "not_model" });
  refuses(() => load(file.subarray(0, 1000)), { code: "truncated", message: /1000 bytes/ });
  refuses(() => load(readFileSync(inCheckout("internal/counts/testdata/v1.counts"))), { code: "wrong_kind" });
  refuses(() => tickets.search("text"), { code: "wrong_kind", message: /classifier.*index/ });
  refuses(() => tickets.languages(), GramsiftError);
  for (let at = 0; at < file.length; at += 397) {
    const damaged = Uint8Array.from(file);
    damaged[at] ^= 0x10;
    refuses(() => load(damaged), { code: "damaged" });
  }
});

test("bytes may be any view or buffer, and may change afterwards", () => {
  const padded = Uint8Array.from([0, ...file, 0]);
  const models = [load(new DataView(padded.buffer, 1, file.length)), load(padded.slice(1, -1).buffer)];
  padded.fill(0);
  detect(" ".repeat(30e6)); // after which models are opened again
  for (const model of models) {
    assert.deepEqual(model.labels, ["billing", "delivery", "login"]);
    assert.equal(model.predict("I forgot my password").label, "login");
  }
});

test("a model that was freed says so", () => {
  const model = load(file);
  model.free();
  model.free();
  refuses(() => model.predict("text"), { code: "freed" });
});
