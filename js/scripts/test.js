// Tests the package as a user gets it: packed, and installed in a project outside the checkout.
// GRAMSIFT_TARBALL names one that is packed already. Arguments go to node --test.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { npm, run } from "./run.js";

const folder = fileURLToPath(new URL("..", import.meta.url));
const checkout = join(folder, "..");
const project = mkdtempSync(join(tmpdir(), "gramsift-js-"));
const pack = () =>
  join(project, npm(["pack", "--silent", "--pack-destination", project], folder).split("\n").at(-1) ?? "");
try {
  const tarball = resolve(process.env.GRAMSIFT_TARBALL || pack());
  cpSync(join(folder, "test"), project, { recursive: true });
  npm(["ci", "--ignore-scripts"], project);
  npm(["install", "--no-save", "--offline", tarball], project);

  const bin = join(project, "bin");
  run("go", ["build", "-o", bin + sep, "./cmd/gramsift"], { cwd: checkout });
  const env = { ...process.env, CHECKOUT: checkout, PATH: bin + delimiter + process.env.PATH };
  const args = ["--test", "--test-reporter=spec", "--test-concurrency=2", ...process.argv.slice(2)];
  run(process.execPath, args, { cwd: project, env, stdio: "inherit" });
} finally {
  rmSync(project, { recursive: true });
}
