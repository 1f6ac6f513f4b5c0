// A panel in which a visitor edits the game's data files, and sees the game reload.

const FIRST_FILE = "data/game.toml";

export function offerEditor(runtime, canvas) {
  const [toggle, panel, save] = ["edit", "editor", "download"].map((id) => document.getElementById(id));
  const [list, area] = ["select", "textarea"].map((tag) => panel.querySelector(tag));
  /** Text that has been typed and not yet applied, by path. */
  const drafts = new Map();
  const published = runtime.revision();
  addEventListener("beforeunload", (event) => {
    if (drafts.size > 0 || runtime.revision() !== published) event.preventDefault();
  });

  // The debugger saves to the same files, so they are read again whenever the panel is entered.
  const refresh = () => {
    const paths = runtime.dataFiles().filter((path) => /\.(toml|fx|rhai)$/i.test(path));
    const chosen = list.value || paths.find((path) => path.toLowerCase() === FIRST_FILE);
    if (paths.length !== list.length) list.replaceChildren(...paths.map((path) => new Option(path)));
    list.value = chosen;
    const text = drafts.get(chosen) ?? runtime.readText(chosen).replaceAll("\r\n", "\n");
    if (area.value !== text) area.value = text;
  };

  // During a fight the button could not be clicked, and would cover the HUD.
  const showToggle = () => (toggle.hidden = Boolean(document.pointerLockElement));
  document.addEventListener("pointerlockchange", showToggle);
  showToggle();
  toggle.onclick = () => {
    panel.hidden = !panel.hidden;
    (panel.hidden ? canvas : area).focus();
  };
  list.onchange = list.onfocus = area.onfocus = refresh;
  area.oninput = () => drafts.set(list.value, area.value);
  panel.onsubmit = (event) => {
    event.preventDefault();
    if (drafts.delete(list.value)) runtime.write(list.value, new TextEncoder().encode(area.value));
  };
  panel.onkeydown = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    panel.requestSubmit();
  };
  save.onclick = () => {
    refresh();
    const href = URL.createObjectURL(new Blob([area.value]));
    Object.assign(document.createElement("a"), { href, download: list.value.split("/").pop() }).click();
    URL.revokeObjectURL(href);
  };
}
