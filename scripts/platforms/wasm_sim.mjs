// Usage: node wasm_sim.mjs RUNTIME_FOLDER [--game DIR] sim --bot [--level NAME] [--seed N] [--ticks N]
// Runs a fight in the browser's runtime, and prints its ending as `quillon sim` does.

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const root = fileURLToPath(new URL("../..", import.meta.url));
const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { game: text, level: text, seed: text, ticks: text, bot: { type: "boolean" } },
});
const { game = root, ticks = 72_000, level, seed, bot } = values;

// The runtime imports the page's scripts from its own folder.
const folder = mkdtempSync(join(tmpdir(), "quillon-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
for (const source of [positionals[0], join(root, "web")]) cpSync(source, folder, { recursive: true });
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
const { default: init, Runtime } = await import(pathToFileURL(join(folder, "quillon.js")));
await init({ module_or_path: readFileSync(join(folder, "quillon.wasm")) });

const runtime = new Runtime();
for (const top of ["data", "assets"]) {
  for (const name of readdirSync(join(game, top), { recursive: true })) {
    const path = join(game, top, name);
    if (statSync(path).isFile()) runtime.write(join(top, name), readFileSync(path));
  }
}
const options = JSON.stringify({ level, seed, bot: bot ? "" : undefined });
const ending = JSON.parse(runtime.simulate(options, Number(ticks)));
console.log(`${ending.outcome} after ${ending.ticks} ticks; state ${ending.state_hash}`);
