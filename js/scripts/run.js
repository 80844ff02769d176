import { spawnSync } from "node:child_process";

/**
 * Runs a program and returns what it prints. If it fails, so does this one.
 *
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { error, status, stdout } = spawnSync(program, args, { stdio: ["ignore", "pipe", "inherit"], ...options });
  if (error) {
    throw new Error(`this needs ${program} on the PATH`, { cause: error });
  }
  if (status !== 0) {
    throw new Error(`${program} ${args.join(" ")} failed\n${stdout ?? ""}`);
  }
  return String(stdout ?? "").trim();
}

/**
 * Runs the npm that runs this script, without the settings of that run, such as --dry-run.
 *
 * @param {string[]} args
 * @param {string} cwd
 */
export function npm(args, cwd) {
  const cli = process.env.npm_execpath;
  if (!cli) {
    throw new Error("start this script through npm");
  }
  const settings = ["--no-dry-run", "--no-json", "--no-audit", "--no-fund", "--include=dev", "--loglevel=error"];
  return run(process.execPath, [cli, ...args, ...settings], { cwd });
}
