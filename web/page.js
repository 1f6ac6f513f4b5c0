// What the runtime asks of the page. `src/platform/page.rs` declares these.

/** Keys that stay the browser's: reload, full screen and the developer tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];

/** Those of a mouse that go back and forward, which a game may bind. */
const HISTORY_BUTTONS = [3, 4];
/** Two things that end within this many milliseconds were ended by one key. */
const SAME_KEY_TIME = 1500;

let keyLabels, pointer, screen;

/** Something that a browser grants only after a click or a key, and that the player can end. */
class Privilege {
  endedAt = -Infinity;
  #isWanted = false;
  #wasHeld = false;
  #isRevoked = false;

  constructor(changeEvent, { isHeld, request, release, staysWanted }) {
    Object.assign(this, { isHeld, request, release });
    document.addEventListener(changeEvent, () => {
      if (this.#wasHeld && !isHeld()) {
        this.endedAt = performance.now();
        if (!staysWanted?.()) [this.#isRevoked, this.#isWanted] = [true, false];
      }
      this.#wasHeld = isHeld();
      if (!this.#isWanted) this.#apply();
    });
    for (const gesture of ["pointerdown", "keydown"]) {
      document.querySelector("canvas").addEventListener(gesture, () => this.#apply());
    }
  }

  setWanted(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.#apply();
  }

  takeRevoked() {
    const isRevoked = this.#isRevoked;
    this.#isRevoked = false;
    return isRevoked;
  }

  async #apply() {
    if (this.#isWanted === this.isHeld()) return;
    this.#wasHeld = false;
    try {
      await (this.#isWanted ? this.request() : this.release());
    } catch {
      // It was refused, and is asked for again on the next gesture.
    }
  }
}

export async function preparePage(canvas) {
  pointer = new Privilege("pointerlockchange", {
    isHeld: () => document.pointerLockElement === canvas,
    request: () => canvas.requestPointerLock(),
    release: () => document.exitPointerLock(),
  });
  screen = new Privilege("fullscreenchange", {
    isHeld: () => Boolean(document.fullscreenElement),
    request: async () => {
      await document.documentElement.requestFullscreen();
      // Escape then pauses the game, and must be held to leave full screen. Ctrl+W closes nothing.
      await navigator.keyboard?.lock(["Escape", "KeyW"]);
    },
    // With no such lock, the Escape that pauses also leaves full screen, which the player did not mean.
    staysWanted: () => !navigator.keyboard && (pointer.isHeld() || performance.now() - pointer.endedAt < SAME_KEY_TIME),
    release: () => document.exitFullscreen(),
  });
  addEventListener("keydown", (event) => BROWSER_KEYS.includes(event.key) && event.stopPropagation(), true);
  canvas.addEventListener("mouseup", (event) => HISTORY_BUTTONS.includes(event.button) && event.preventDefault());
  // A player who crouches and walks presses Ctrl+W, which a page cannot refuse. It can only ask.
  addEventListener("beforeunload", (event) => pointer.isHeld() && event.preventDefault());
  // Running out of memory or of stack stops the runtime before it can say so.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      showFailure(`the game stopped, and may be too large for this browser\n\n${error}`);
    }
  });
  // A frame inside another site's page may be refused the layout.
  keyLabels = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
}

/** Only the first failure is shown, because the later ones follow from it. */
export function showFailure(text) {
  console.error(text);
  if (!globalThis.document) return;
  document.getElementById("message").textContent ||= text;
  document.getElementById("cover").hidden = false;
  document.querySelector("progress").hidden = true;
  pointer?.setWanted(false);
}

export const log = (line) => console.log(line);
export const copyText = (text) => void navigator.clipboard?.writeText(text).catch(console.warn);
export const askForText = () => prompt("Paste here:") ?? undefined;
export const keyLabel = (code) => keyLabels?.get(code);
export const pointerLock = () => pointer;
export const fullscreen = () => screen;
