"""Usage: web.py QUILLON WORK_FOLDER [TEST]...

Packs the demo for the web, and plays it in headless Chromium. Screenshots are left in the folder.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from browser import SMALL, Site, Tab, open_tab

ROOT = Path(__file__).resolve().parents[2]
MAX_PACK_BYTES = 20_000_000
FOLDER = "any host/a folder"
TITLE = '</title><img src=x onerror="alert(1)"> &amp;'
# Software rendering is too slow to fight as far as the story's first checkpoint, so one is added.
FIRST_FIGHT = 'prompt = "{primary} cuts.'
EARLY_CHECKPOINT = 'name = "early"\ncheckpoint = { position = [0, -1.8, -55] }\n'

# Logs the first sound that is not silence.
LISTENER = """
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...times) {
  if (this.context.state === "running" && this.buffer.getChannelData(0).some(Boolean)) {
    console.log("sound is playing");
    AudioBufferSourceNode.prototype.start = start;
  }
  return start.apply(this, times);
};
"""
# Chromium has no virtual gamepad, so this stands in for the browser's list of them.
PAD = """
const like = (kind, fields) =>
  Object.create(kind.prototype, Object.getOwnPropertyDescriptors(fields));
const buttons = Array.from({ length: 17 }, () => like(GamepadButton, { pressed: false, value: 0 }));
const axes = [0, 0, 0, 0];
const fields = { id: "pad", index: 0, connected: true, mapping: "standard", axes, buttons };
window.pad = like(Gamepad, fields);
navigator.getGamepads = () => [window.pad];
"""


def pack(work: Path, name: str, edit: Callable[[str], str], *options: str) -> None:
    """`edit` changes the text of each data file."""
    game, site = work / "game", work / "site" / name
    shutil.rmtree(game, ignore_errors=True)
    for folder in ("data", "assets"):
        shutil.copytree(ROOT / folder, game / folder)
    for path in (game / "data/game.toml", game / "data/levels/story.toml"):
        path.write_text(edit(path.read_text()))
    command = [sys.argv[1], "--game", str(game), "pack", str(site), "--target", "web", *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    size = sum(path.stat().st_size for path in site.rglob("*"))
    print(f"{name}: {size / 1e6:.1f} MB")
    require(size < MAX_PACK_BYTES, "the pack is too large")


def require(is_true: object, failure: str) -> None:
    if not is_true:
        raise SystemExit(f"error: {failure}")


def strike(tab: Tab) -> None:
    """Attacks until the first player hits. It takes any upgrade that is offered meanwhile."""

    def has_hit() -> bool:
        is_choosing = [line for line in tab.log if "screen:" in line][-1].endswith("offer")
        tab.page.keyboard.press("Enter" if is_choosing else "j")
        return tab.has_event("hit", attacker=0)

    tab.wait_for("a hit", has_hit)


def test_play(tab: Tab, site: Site) -> None:
    """From the title into a fight, and on from the save after the page is reloaded."""
    page = tab.page
    page.add_init_script(LISTENER)
    site.sends_rest.clear()
    tab.open(f"{site.url}/{FOLDER}/#events")
    tab.wait_for_log("screen: title")
    # Playwright's screenshots and scripts count as clicks, so this comes before any of them.
    page.wait_for_timeout(5000)
    require(not any("sound" in line for line in tab.log), "sound started before any key")
    page.keyboard.press("Enter")
    tab.wait_for_log("sound is playing")
    tab.wait_for_picture("early-title")
    require(page.locator("progress").is_visible(), "there is no loading bar")
    tab.forget()
    site.sends_rest.set()
    tab.wait_for_log("screen: title")
    tab.wait_for_picture("title")
    require(page.locator("#edit").is_hidden(), "a game without --debugger offers its files")

    tab.press("Enter Enter", "fight")
    tab.wait_until("document.pointerLockElement")
    page.keyboard.down("w")
    tab.wait_for("the checkpoint", lambda: tab.has_event("checkpoint"))
    page.keyboard.up("w")
    tab.wait_for_log("screen: offer")
    strike(tab)
    tab.wait_for_picture("fight")
    page.evaluate("document.exitPointerLock()")
    tab.wait_for_log("screen: pause")

    tab.forget()
    page.reload()
    tab.wait_for_log("screen: title")
    page.locator("progress").wait_for(state="hidden")
    tab.wait_for_picture("continue")
    tab.press("Enter", "fight")
    strike(tab)
    # A new game would have shown the opening banner.
    require(not tab.has_event("notice", style="banner"), "Continue started the story again")
    tab.wait_for_picture("continued")


def test_tools(tab: Tab, site: Site) -> None:
    """A pad, the editor, the debugger, resizing and full screen."""
    page = tab.page
    page.add_init_script(PAD)
    tab.open(f"{site.url}/demo/#level=training&events")
    tab.wait_for_picture("training")
    page.evaluate("Object.assign(pad.buttons[2], { pressed: true, value: 1 })")
    tab.wait_for("the pad's attack", lambda: tab.has_event("move_started", move="slash"))
    page.evaluate("Object.assign(pad.buttons[2], { pressed: false, value: 0 })")

    page.keyboard.press("F1")
    page.set_viewport_size({"width": 1100, "height": 600})
    tab.wait_until("!document.pointerLockElement && document.querySelector('canvas').width == 1100")
    page.click("#edit")
    path = "data/weapons/longsword.toml"
    page.select_option("select", path)
    text = page.input_value("textarea")
    page.fill("textarea", text + "\n[moves.slash.timeline\n")
    page.keyboard.press("Control+s")
    tab.wait_for_log("unclosed table")
    tab.wait_for_picture("mistake")
    page.fill("textarea", text + "\n# Mended.\n")
    page.keyboard.press("Control+s")
    tab.wait_for_log(f"Reloaded {path}")
    tab.wait_for_picture("editor")

    page.set_viewport_size(SMALL)
    settings = "quillon/quillon-demo/settings.toml"
    page.evaluate(f"localStorage['{settings}'] = 'format = 2\\ndisplay.fullscreen = true'")
    tab.forget()
    page.reload()
    tab.wait_for_picture("training")
    page.keyboard.press("j")
    tab.wait_until("document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")
    tab.wait_until(f"localStorage['{settings}'].includes('fullscreen = false')")
    page.evaluate("localStorage.clear()")


def test_network(tab: Tab, site: Site) -> None:
    """A browser fights beside a native client."""
    with ExitStack() as stack:

        def start(*arguments: str) -> subprocess.Popen[str]:
            command = [sys.argv[1], "--game", str(ROOT), *arguments]
            process = stack.enter_context(subprocess.Popen(command, stdout=-1, text=True))
            stack.callback(process.kill)
            return process

        options = [
            "--level",
            "horde",
            "--difficulty",
            "easy",
            "--retries",
            "99",
            "--ticks",
            "36000",
        ]
        host = start("host", "--listen", "127.0.0.1:0", *options)
        assert host.stdout
        invite = host.stdout.readline().strip()
        wrong = invite[:-1] + ("1" if invite.endswith("0") else "0")
        tab.open(f"{site.url}/demo/#join={wrong}")
        tab.wait_for_log("no host accepts this invite")

        tab.open(f"{site.url}/demo/#join={invite}&events")
        tab.wait_for("the host's fight", lambda: tab.events)
        native = start("sim", "--join", invite, "--bot", "--json")
        tab.wait_for("another player", lambda: tab.has_event("player_joined", amount=2))
        ally = next(it for it in tab.events if it["kind"] == "player_joined" and it["amount"] == 2)
        tab.wait_for("its hit", lambda: tab.has_event("hit", attacker=ally["fighter"]))
        tab.page.keyboard.press("q")
        strike(tab)
        tab.wait_for_picture("network")
        tab.wait_for("20 seconds of the match", lambda: tab.events[-1]["tick"] > 1200)
        require(
            not any("differed from the host" in line for line in tab.log),
            "the browser had a desync",
        )
        host.terminate()
        summary = json.loads(native.communicate(timeout=60)[0])
        require(summary["net"]["desyncs"] == 0, "the native client had a desync")
        require(summary["players"][0]["hits_dealt"], "the native client saw no hit by the browser")
        tab.wait_for_log("The host has ended the match")


def test_messages(tab: Tab, site: Site) -> None:
    """Whatever stops the game is said on the page, and a game's words stay text."""
    page = tab.page

    def shows(text: str) -> None:
        tab.wait_for(f"`{text}`", lambda: text in page.inner_text("#message"))

    tab.open(f"{site.url}/{FOLDER}/#level=<b>hal</b>")
    shows("<b>hal</b>")
    require(page.title() == TITLE == page.inner_text("h1"), "the title is not shown as it is")
    require(not page.locator("img, b").count(), "text became markup")
    page.route("**/rest-*", lambda route: route.abort())
    tab.open(f"{site.url}/{FOLDER}/")
    shows("could not be downloaded")
    page.route("**/title-*", lambda route: route.fulfill(body=route.fetch().body()[:1000]))
    tab.open(f"{site.url}/{FOLDER}/")
    shows("title-1.bin is incomplete")
    page.add_init_script("delete Navigator.prototype.gpu")
    tab.open(f"{site.url}/{FOLDER}/")
    shows("needs WebGPU")
    tab.screenshot("no-webgpu")


TESTS = {"play": test_play, "tools": test_tools, "network": test_network, "messages": test_messages}


def main() -> None:
    pictures = Path(sys.argv[2])
    work = pictures / "web"
    shutil.rmtree(work, ignore_errors=True)

    def edit(text: str) -> str:
        text = text.replace(FIRST_FIGHT, EARLY_CHECKPOINT + FIRST_FIGHT)
        return text.replace('title = "Quillon"', f"title = '{TITLE}'")

    pack(work, "demo", lambda text: text, "--debugger")
    pack(work, FOLDER, edit)
    site = Site(work / "site")
    for name in sys.argv[3:] or TESTS:
        print(f"-- {name}")
        with open_tab(pictures) as tab:
            TESTS[name](tab, site)
            require(not tab.errors, "\n".join(tab.errors))


if __name__ == "__main__":
    main()
