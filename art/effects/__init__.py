"""The images and small models that effect scripts use."""

from pathlib import Path

from art.effects import marks, models, vapours
from art.effects.canvas import save


def build(assets: Path) -> None:
    folder = assets / "fx"
    folder.mkdir(parents=True, exist_ok=True)
    for name, paint in (marks.IMAGES | vapours.IMAGES).items():
        save(paint(), folder / f"{name}.png")
    models.rock().write(folder / "rock.glb")
    models.splinter().write(folder / "splinter.glb")
    models.crystal().write(folder / "crystal.glb")
