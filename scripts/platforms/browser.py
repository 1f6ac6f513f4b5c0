"""Drives headless Chromium on a web pack that it serves from loopback."""

import functools
import http.server
import io
import json
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, ViewportSize, sync_playwright

# WebGPU on the software driver, and none of Chromium's own traffic.
FLAGS = [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--autoplay-policy=user-gesture-required",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
TIMEOUT_SECONDS = 300
SMALL: ViewportSize = {"width": 480, "height": 270}
# A picture of a level has thousands of colours, and a message on a plain ground has few.
LEAST_COLOURS = 2000

Event = dict[str, Any]


class Site:
    """Serves a folder with no special headers. It can hold back the later levels."""

    def __init__(self, folder: Path) -> None:
        self.sends_rest = sends_rest = threading.Event()
        sends_rest.set()

        class Handler(http.server.SimpleHTTPRequestHandler):
            def do_GET(self) -> None:
                if "/rest-" in self.path:
                    sends_rest.wait(TIMEOUT_SECONDS)
                super().do_GET()

            def log_message(self, *_: object) -> None:
                pass

        handler = functools.partial(Handler, directory=str(folder))
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{server.server_port}"


class Tab:
    """A page, and what it has logged."""

    def __init__(self, page: Page, pictures: Path) -> None:
        self.page, self.pictures = page, pictures
        self.log: list[str] = []
        self.events: list[Event] = []
        self.errors: list[str] = []
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.on("console", lambda message: self._note(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.errors.append(error.message))

    def _note(self, line: str) -> None:
        if line.startswith("{"):
            self.events.append(json.loads(line))
            return
        print(f"  console: {line[:2000]}", flush=True)
        self.log.append(line)
        if "not drawn properly" in line or "internal error" in line:
            self.errors.append(line)

    def open(self, url: str) -> None:
        self.page.goto("about:blank")
        self.forget()
        self.page.goto(url)

    def forget(self) -> None:
        self.log.clear()
        self.events.clear()

    def wait_for(self, what: str, is_done: Callable[[], object]) -> None:
        print(f"waiting for {what}", flush=True)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not is_done():
            if self.errors or time.monotonic() > deadline:
                self.screenshot("failure")
                raise SystemExit(f"error: gave up waiting for {what} {self.errors}")
            self.page.wait_for_timeout(200)

    def wait_for_log(self, text: str) -> None:
        self.wait_for(f"`{text}`", lambda: any(text in line for line in self.log))

    def wait_until(self, condition: str) -> None:
        """The condition is JavaScript."""
        self.wait_for(f"`{condition}`", lambda: self.page.evaluate(f"Boolean({condition})"))

    def has_event(self, kind: str, **fields: object) -> bool:
        wanted = {"kind": kind, **fields}.items()
        return any(wanted <= event.items() for event in self.events)

    def press(self, keys: str, screen: str) -> None:
        self.log.clear()
        for key in keys.split():
            self.page.keyboard.press(key)
        self.wait_for_log(f"screen: {screen}")

    def screenshot(self, name: str) -> int:
        """Returns the number of colours."""
        png = self.page.screenshot(path=self.pictures / f"web-{name}.png")
        return len(Image.open(io.BytesIO(png)).getcolors(1 << 24) or [])

    def wait_for_picture(self, name: str) -> None:
        self.wait_for(f"a picture of the {name}", lambda: self.screenshot(name) >= LEAST_COLOURS)


@contextmanager
def open_tab(pictures: Path) -> Iterator[Tab]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield Tab(browser.new_page(viewport=SMALL), pictures)
        browser.close()
