// Builds dist/ from the checkout around this folder. It prints nothing, so that npm pack prints only its file.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { npm, run } from "./run.js";
import { split } from "./split.js";

const folder = fileURLToPath(new URL("..", import.meta.url));
const checkout = join(folder, "..");
const dist = join(folder, "dist");
const tools = join(folder, "node_modules");

/** @param {string[]} args */
function go(...args) {
  return run("go", args, { cwd: checkout, env: { ...process.env, GOOS: "wasip1", GOARCH: "wasm", CGO_ENABLED: "0" } });
}

/**
 * Writes a module of strings for src/unpack.ts.
 *
 * @param {string} name
 * @param {Record<string, Buffer>} contents
 */
function pack(name, contents) {
  const lines = Object.entries(contents).map(
    ([constant, bytes]) => `export const ${constant} = "${deflateRawSync(bytes).toString("base64")}";\n`,
  );
  writeFileSync(join(dist, "packed", name), lines.join(""));
}

function buildEngine() {
  const module = join(dist, "engine.wasm");
  go("build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", module, "./cmd/wasm");
  pack("engine.js", split(readFileSync(module)));
  rmSync(module);
}

/**
 * @param {string} name
 * @param {string} source
 */
function copyLicence(name, source) {
  const files = readdirSync(source).filter((file) => /^(LICEN[CS]E|COPYING|NOTICE|PATENTS)/i.test(file));
  if (files.length === 0) {
    throw new Error(`found no licence in ${source}`);
  }
  for (const file of files) {
    const copy = join(dist, "notices", "licenses", name, file);
    mkdirSync(join(copy, ".."), { recursive: true });
    writeFileSync(copy, readFileSync(join(source, file))); // Go's own are read-only.
  }
}

function copyNotices() {
  cpSync(join(checkout, "LICENSE"), join(folder, "LICENSE"));
  cpSync(join(checkout, "langid/recipe"), join(dist, "notices", "models"), { recursive: true });
  copyLicence("go", go("env", "GOROOT"));
  copyLicence("fflate", join(tools, "fflate"));
  const format = "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}|{{.Dir}}{{end}}{{end}}";
  for (const line of new Set(go("list", "-deps", "-f", format, "./cmd/wasm").split("\n"))) {
    const [name = "", source = ""] = line.split("|");
    copyLicence(name, source);
  }
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(join(dist, "packed"), { recursive: true });
buildEngine();
pack("small.js", { model: readFileSync(join(checkout, "langid/small/small.model")) });
cpSync(join(checkout, "langid/full/full.model"), join(dist, "full.model"));

if (!existsSync(join(tools, "typescript"))) {
  npm(["ci", "--ignore-scripts"], folder);
}
run(process.execPath, [join(tools, "typescript/bin/tsc")], { cwd: folder });
cpSync(join(tools, "fflate/esm/browser.js"), join(dist, "packed", "fflate.js"));
copyNotices();
