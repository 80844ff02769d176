import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const inCheckout = (...path) => join(process.env.CHECKOUT, ...path);

/** Makes a folder in the project, with a copy of the examples. */
export function newFolder() {
  const folder = mkdtempSync(join(process.cwd(), "scratch-"));
  cpSync(inCheckout("examples"), join(folder, "examples"), { recursive: true });
  return folder;
}

export function run(program, args, options) {
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28, ...options });
}

/** Runs a module in a process of its own, and returns what it prints. */
export function runModule(source, flags = [], cwd = undefined) {
  return run(process.execPath, [...flags, "--input-type=module", "--eval", source], { cwd });
}

/** Gives the manual's blocks of code. One that is a file has its name in a comment on its first line. */
export function manualBlocks() {
  const page = readFileSync(inCheckout("docs/javascript.md"), "utf8");
  return Array.from(page.matchAll(/^```(\w+)\n(.*?)^```/gms), ([, language, code]) => {
    return { language, code, file: /^(?:\/\/|<!--) (\S+\.\w+)(?: -->)?\n/.exec(code)?.[1] };
  });
}

/** Makes a folder with what the manual's commands write. */
export function newManualFolder() {
  const cwd = newFolder();
  for (const { code } of manualBlocks().filter(({ language }) => language === "console")) {
    for (const [, command] of code.matchAll(/^\$ (.*)/gm)) {
      run("sh", ["-c", command], { cwd });
    }
  }
  return cwd;
}
