"""The demo's typefaces and its icon."""

from pathlib import Path

from art.lettering import faces, icon


def build(assets: Path) -> None:
    folder = assets / "fonts"
    folder.mkdir(parents=True, exist_ok=True)
    faces.write(faces.heading(), folder / "heading.ttf")
    faces.write(faces.body(), folder / "body.ttf")
    icon.write(assets / "icon.png")
