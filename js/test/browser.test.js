// The manual's pages in Chromium, as Vite builds and serves them with no configuration.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { manualBlocks, newManualFolder } from "./helpers.js";

const installed = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? installed.find((path) => existsSync(path));
assert.ok(executablePath, "needs chromium on the PATH, or its path in CHROMIUM");
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
after(() => browser.close());

/** Makes a project of the manual's files, and any others. */
function newSite(others) {
  const root = newManualFolder();
  const files = manualBlocks().flatMap(({ file, code }) => (file ? [[file, code]] : []));
  for (const [name, code] of [...files, ...Object.entries(others)]) {
    writeFileSync(join(root, name), code);
  }
  return { root, cacheDir: join(root, ".vite"), logLevel: "error", server: { host: "127.0.0.1" } };
}

const servers = {
  async built(site) {
    await build({ ...site, build: { reportCompressedSize: false } });
    return preview({ ...site, preview: { port: 0 } });
  },
  async served(site) {
    return (await createServer({ ...site, server: { ...site.server, port: 0 } })).listen();
  },
};

/** Opens a site's page. Any error on it fails the test. */
async function visit(t, server) {
  const page = await browser.newPage();
  const errors = [];
  const printed = new Set(); // Vite's server reloads a page when it finds another import.
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (message) => message.type() === "log" && printed.add(message.text()));
  t.after(async () => {
    await page.close();
    await server.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(120_000);
  await page.goto(server.resolvedUrls.local[0]);
  const whenPrinted = async (count) => {
    while (printed.size < count && errors.length === 0) {
      await page.waitForTimeout(50);
    }
    return [...printed].sort();
  };
  return { page, whenPrinted };
}

for (const [how, serve] of Object.entries(servers)) {
  test(`the search page, ${how}`, { timeout: 180_000 }, async (t) => {
    const site = newSite({});
    const { page } = await visit(t, await serve(site));
    await page.locator("input").pressSequentially("how do I cook lentlis");
    await page.locator("li").first().waitFor(); // The index may arrive after the typing.
    assert.equal(await page.locator("output").textContent(), "English");
    assert.match(await page.locator("li").first().textContent(), /^Simmer the lentils/);
    assert.equal(await page.locator("li mark").first().textContent(), "lentils");

    if (how === "built") {
      const assets = readdirSync(join(site.root, "dist/assets")).map((name) => join(site.root, "dist/assets", name));
      const gzipped = assets.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
      t.diagnostic(`${gzipped} bytes gzipped`);
      assert.ok(gzipped > 1e6 && gzipped <= 4.5e6, `${gzipped} bytes gzipped`);
    }
  });

  test(`workers and the full detector, ${how}`, { timeout: 180_000 }, async (t) => {
    const site = newSite({
      "index.html": `<script>const before = Reflect.ownKeys(window)</script>
        <script type="module" src="main.js"></script><script type="module" src="full.js"></script>`,
      "full.js": `import { detect, languages } from "gramsift/full";
        console.log(detect("Bahnhof").name, languages().length > 1000);
        const worker = new Worker(new URL("./full-worker.js", import.meta.url), { type: "module" });
        worker.onmessage = ({ data }) => console.log(data.name);
        worker.postMessage("bonjour");
        console.log("globals:" + Reflect.ownKeys(window).filter((key) => !before.includes(key) && !String(key).startsWith("__")));`,
    });
    const { whenPrinted } = await visit(t, await serve(site));
    assert.deepEqual(await whenPrinted(4), ["French", "German true", "de", "globals:"]);
  });
}
