// Times one detector in a process of its own, on the sentences of standard input.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { detectors } from "./detectors.mjs";

const name = process.argv[2];
const detect = detectors[name];
const sentences = JSON.parse(readFileSync(0, "utf8"));

const start = performance.now();
const module = await import(name);
detect(module, "Paris vaut bien une messe");
const firstMs = performance.now() - start;

function microsecondsOfCpu(texts) {
  const before = process.cpuUsage();
  for (const text of texts) {
    detect(module, text);
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / texts.length;
}

async function waitForCompiler() {
  for (let busyUs = Infinity; busyUs > 3000; ) {
    const before = process.cpuUsage();
    await setTimeout(100);
    busyUs = process.cpuUsage(before).user;
  }
}

// No sentence is seen twice. The first half includes the optimising compiler's threads.
const coldUs = microsecondsOfCpu(sentences.filter((_, i) => i % 2 === 0));
await waitForCompiler();
const warmUs = microsecondsOfCpu(sentences.filter((_, i) => i % 2 === 1));
console.log(JSON.stringify({ firstMs, coldUs, warmUs, peakMB: process.resourceUsage().maxRSS / 1e3 }));
