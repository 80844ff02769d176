import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { detect, load } from "gramsift";
import { inCheckout, manualBlocks, newManualFolder, run, runModule } from "./helpers.js";

test("the manual's examples print what their comments show", () => {
  const folder = newManualFolder();
  const examples = manualBlocks().filter(({ language, file }) => language === "js" && !file);
  assert.notEqual(examples.length, 0);
  for (const { code } of examples) {
    const shown = Array.from(code.matchAll(/\/\/ (.*\n)/g), ([, line]) => line);
    assert.equal(runModule(code, [], folder), shown.join(""));
  }
});

test("it sets no global, and needs no permission but to read", () => {
  const source = `
    void [performance, crypto, TextEncoder, TextDecoder, URL];
    const before = Reflect.ownKeys(globalThis);
    for (const name of ["gramsift", "gramsift/full"]) (await import(name)).detect("Wo ist der Bahnhof?");
    console.log(Reflect.ownKeys(globalThis).filter((key) => !before.includes(key)));`;
  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  assert.equal(runModule(source, [permission, "--allow-fs-read=*"]), "[]\n");
});

test("CommonJS can require it", { skip: !process.features.require_module }, () => {
  const source = `for (const name of ["gramsift", "gramsift/full"]) console.log(require(name).detect("Wo ist der Bahnhof?").name)`;
  assert.equal(run(process.execPath, ["--input-type=commonjs", "--eval", source]), "German\nGerman\n");
});

test("its types take right calls and refuse wrong ones", () => {
  const flags = ["--noEmit", "--strict", "--target", "es2022", "--lib", "es2022", "--types", ""];
  for (const module of ["nodenext", "preserve"]) {
    run(process.execPath, ["node_modules/typescript/bin/tsc", ...flags, "--module", module, "types.ts"], {
      stdio: "inherit",
    });
  }
});

test("its types name the engine's options, and no others", () => {
  const types = readFileSync("node_modules/gramsift/dist/types.d.ts", "utf8");
  const model = load(readFileSync(inCheckout("classify/testdata/nb-v4.model")));
  for (const [name, call] of Object.entries({ Detect: detect, Predict: model.predict, Search: model.search })) {
    const [, fields] = new RegExp(`type ${name}Options = Optional<{(.*?)^}>`, "ms").exec(types);
    const typed = Array.from(fields.matchAll(/^ +(\w+):/gm), ([, option]) => option);
    assert.throws(
      () => call("", { zzzzzz: 1 }),
      ({ message }) => {
        assert.deepEqual(message.split("choose from ")[1].split(", ").sort(), typed.sort());
        return true;
      },
    );
  }
});

test("it depends on nothing, and carries its licences", () => {
  const manifest = JSON.parse(readFileSync("node_modules/gramsift/package.json", "utf8"));
  assert.equal(manifest.dependencies, undefined);
  const notices = ["models/README.md", "models/sources.tsv", "licenses/go/LICENSE", "licenses/fflate/LICENSE"];
  for (const path of ["LICENSE", ...notices.map((notice) => `dist/notices/${notice}`)]) {
    assert.ok(existsSync(`node_modules/gramsift/${path}`), path);
  }
  assert.match(readdirSync("node_modules/gramsift/dist/notices/licenses/golang.org/x").join(), /text@/);
});
