// Each test has a process of its own, whose memory no other has touched.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newManualFolder, runModule } from "./helpers.js";

const folder = newManualFolder();
const prelude = `
  import assert from "node:assert/strict";
  import { readFileSync } from "node:fs";
  import { setTimeout } from "node:timers/promises";
  import { detect, load } from "gramsift";

  const file = readFileSync("tickets.model");
  const tickets = load(file);
  const works = () => {
    assert.equal(detect("Wo ist der Bahnhof?").language, "de");
    assert.equal(tickets.predict("I was charged twice").label, "billing");
  };
  // WebAssembly's memory counts as external.
  const megabytes = async () => {
    for (let i = 0; i < 3; i++) {
      gc();
      await setTimeout(10);
    }
    const { external, heapUsed } = process.memoryUsage();
    return (external + heapUsed) / 1e6;
  };
  works();
`;

/** Gives the megabytes that some work leaves in use, beyond those after warming up. */
function growth(warmUp, work) {
  const measure = `${warmUp}; const before = await megabytes(); ${work}; works(); console.log(await megabytes() - before)`;
  return Number.parseFloat(runModule(prelude + measure, ["--expose-gc"], folder));
}

function assertBelow(grown, limit) {
  assert.ok(grown < limit, `memory grew by ${grown} MB`);
}

test("memory is flat over a million calls", () => {
  const calls = (count) => `for (let i = 0; i < ${count}; i++) {
    if (i % 500 === 0) tickets.predict("charged " + i, { explain: true, minConfidence: i / 1e6 });
    else detect("Καλημέρα " + i);
  }`;
  // The peak is looked at too, as an instance that swells is dropped.
  const peak = `const peak = process.resourceUsage().maxRSS;`;
  const samePeak = `assert.ok(process.resourceUsage().maxRSS < peak + 50e3)`;
  assertBelow(growth(`${calls(100_000)} ${peak}`, `${calls(1_000_000)} ${samePeak}`), 5);
});

test("a text of 50 MB is answered, and its memory is given back", () => {
  const work = `{
    const text = "Wo ist denn hier der nächste Bahnhof? ".repeat(1.3e6);
    assert.equal(detect(text).language, "de");
    assert.equal(tickets.predict("I was charged twice." + " ".repeat(50e6)).label, "billing");
  }`;
  assertBelow(growth("", `(() => ${work})()`), 20);
});

test("models that are freed, or forgotten, give their memory back", () => {
  const large = `readFileSync(new URL(import.meta.resolve("gramsift/full.model")))`;
  const loads = "for (let i = 0; i < 100; i++) load(file).free()";
  assertBelow(growth(loads, loads), 10);
  assertBelow(growth("", `(() => void load(${large}))(); await megabytes()`), 20);
  assertBelow(growth("", `const held = (() => load(${large}))(); held.free(); globalThis.held = held`), 20);
});

test("the next call works after memory or the stack runs out", () => {
  const source = `${prelude}
    assert.throws(() => detect("a ".repeat(30e6)), { code: "failed", message: /out of memory/ });
    works();
    const causes = new Set();
    (function dive() {
      try {
        dive();
      } catch {
        try {
          if (!causes.has("failed")) works();
        } catch (error) {
          causes.add(error.code);
          throw error;
        }
      }
    })();
    works();
    console.log(causes.has("failed"));`;
  assert.equal(runModule(source, ["--wasm-max-mem-pages=1500", "--stack-size=200"], folder), "true\n");
});
