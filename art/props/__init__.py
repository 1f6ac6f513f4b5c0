"""What levels place among their scenery. Each stands on its origin and faces +Z."""

from pathlib import Path

import numpy as np

from art.effects.canvas import save
from art.props import abbey, breakables, fixtures, movers, pickups, ward
from art.props.export import model


def build(assets: Path) -> None:
    whole = (fixtures.portcullis, fixtures.shrine, fixtures.vent, fixtures.ladder)
    for make in (*whole, *breakables.DEATHS):
        name, mesh = make.__name__, make(np.random.default_rng(0))
        model(name, mesh, breakables.DEATHS.get(make)).write(assets / "props" / f"{name}.glb")
    for mover in (movers.lift, movers.pendulum):
        name, (mesh, solid) = mover.__name__, mover(np.random.default_rng(0))
        model(name, mesh, solid=solid).write(assets / "props" / f"{name}.glb")
    # Effects do not look for models in props/.
    for shape in (pickups.flask, pickups.phial, pickups.tome, breakables.sherd, breakables.plank):
        model(shape.__name__, shape()).write(assets / "fx" / f"{shape.__name__}.glb")
    save(ward.panel(), assets / "fx" / "ward.png")
    abbey.build(assets / "abbey")
