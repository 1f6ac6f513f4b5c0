"""The images and small models that effects and projectiles use, and the icons."""

from pathlib import Path

from art.effects import familiar, icons, marks, missiles, models, proving, spells, tokens, vapours
from art.effects.brush import save_with_palette
from art.effects.canvas import save


def build(assets: Path) -> None:
    folder = assets / "fx"
    folder.mkdir(parents=True, exist_ok=True)
    for name, paint in (marks.IMAGES | spells.IMAGES | vapours.IMAGES).items():
        save(paint(), folder / f"{name}.png")
    save_with_palette(familiar.beating(), folder / "familiar.png")
    for name, make in (models.MODELS | missiles.MODELS).items():
        make().write(folder / f"{name}.glb")
    (assets / "stress").mkdir(exist_ok=True)
    for name, make in proving.MODELS.items():
        make().write(assets / "stress" / f"{name}.glb")
    (assets / "icons" / "upgrades").mkdir(parents=True, exist_ok=True)
    for name, paint in (icons.ICONS | tokens.ICONS).items():
        save_with_palette(paint(), assets / "icons" / f"{name}.png")
