// Downloads the runtime and the game, and starts them.

import { download } from "./download.js";
import { offerEditor } from "./editor.js";
import { preparePage, showFailure } from "./page.js";
import init, { Runtime } from "./quillon.js";
import { prepareSpeakers } from "./speakers.js";

export async function start(pack) {
  try {
    await run(pack);
  } catch (error) {
    showFailure(error.message ?? error);
  }
}

async function run(pack) {
  const bar = document.querySelector("progress");
  const canvas = document.querySelector("canvas");
  const downloads = [pack.runtime, pack.title, pack.rest];
  Object.assign(bar, { hidden: false, value: 0, max: downloads.reduce((sum, it) => sum + it.bytes, 0) });
  const get = (parts) => download(parts, (bytes) => (bar.value += bytes));
  // Options are after the `#`, so an invite's secret is never sent to the page's host.
  const options = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  addEventListener("hashchange", () => location.reload());
  prepareSpeakers();

  const program = get(pack.runtime).then((bytes) => init({ module_or_path: bytes }));
  const [title] = await Promise.all([get(pack.title), program, preparePage(canvas)]);
  const runtime = new Runtime();
  runtime.unpack(title, false);
  // The rest starts only now, so that it does not hold up the title screen.
  const rest = get(pack.rest).then((bytes) => runtime.unpack(bytes, true));
  const opensOnTitle = Object.keys(options).every((name) => ["language", "events"].includes(name));
  if (!opensOnTitle || !pack.shows_title_early) await rest;

  const playing = runtime.play(canvas, JSON.stringify(options), pack.has_debugger).then(() => {
    document.getElementById("cover").hidden = !document.getElementById("message").textContent;
    canvas.focus();
  });
  await Promise.all([playing, rest]);
  bar.hidden = true;
  if (pack.has_debugger) offerEditor(runtime, canvas);
}
