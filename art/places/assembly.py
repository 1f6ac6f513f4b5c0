"""A part of a place, or a whole one: what is drawn, what is solid, lights and markers."""

import functools
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Concatenate, NamedTuple, ParamSpec, Self

import numpy as np
from numpy.typing import ArrayLike

from art.places.mesh import Array, Mesh, Point, Random, frame
from art.places.weathering import weather

P = ParamSpec("P")


@dataclass(frozen=True, eq=False)
class Piece:
    """A mesh that the file holds once, however many nodes show it."""

    name: str
    mesh: Mesh


class Light(NamedTuple):
    name: str
    colour: Point
    candela: float
    reach: float
    flicker: float = 0.25


class Node(NamedTuple):
    content: Piece | Light | str
    """A string names a marker. A `#` in it counts up from 1."""
    frame: Array


@dataclass
class Assembly:
    scenery: Mesh = field(default_factory=Mesh)
    solid: Mesh = field(default_factory=Mesh)
    """Unseen, and stops everything."""
    barrier: Mesh = field(default_factory=Mesh)
    """Unseen, and stops only fighters."""
    nodes: list[Node] = field(default_factory=list)

    def put(
        self,
        part: "Assembly | Mesh | Light | str",
        at: ArrayLike = (0, 0, 0),
        yaw: float = 0,
        scale: ArrayLike = 1,
        pitch: float = 0,
        roll: float = 0,
    ) -> Self:
        where = frame(at, yaw, pitch, roll, scale)
        if isinstance(part, Mesh):
            self.scenery.add(part.moved(where))
        elif isinstance(part, Assembly):
            self.scenery.add(part.scenery.moved(where))
            self.solid.add(part.solid.moved(where))
            self.barrier.add(part.barrier.moved(where))
            self.nodes += [Node(node.content, where @ node.frame) for node in part.nodes]
        else:
            self.nodes.append(Node(part, where))
        return self

    def out_of_reach(self) -> "Assembly":
        """Without its solids, which would only make the navigation mesh slower to build."""
        return replace(self, solid=Mesh(), barrier=Mesh())

    def weathered(self, moss: float = 1.0, is_standing: bool = False) -> Self:
        pieces = [
            (node.content.mesh, node.frame)
            for node in self.nodes
            if isinstance(node.content, Piece)
        ]
        weather(self.scenery, pieces, moss, is_standing)
        return self


def shared(
    variants: int = 1, is_standing: bool = True, is_weathered: bool = True
) -> Callable[
    [Callable[Concatenate[Random, P], Assembly | Mesh]], Callable[Concatenate[Random, P], Assembly]
]:
    """Makes a builder's scenery a `Piece`, built at most `variants` times for the same arguments.

    One that `is_standing` is weathered as if on the ground.
    """

    def decorate(
        build: Callable[Concatenate[Random, P], Assembly | Mesh],
    ) -> Callable[Concatenate[Random, P], Assembly]:
        made: dict[str, Assembly] = {}

        @functools.wraps(build)
        def pick(rng: Random, /, *args: P.args, **kwargs: P.kwargs) -> Assembly:
            key = repr((build.__name__, int(rng.integers(variants)), args, kwargs))
            if key not in made:
                own = np.random.default_rng(zlib.crc32(key.encode()))
                part = Assembly().put(build(own, *args, **kwargs))
                if is_weathered:
                    part.weathered(is_standing=is_standing)
                piece = Node(Piece(build.__name__.strip("_"), part.scenery), np.eye(4))
                made[key] = replace(part, scenery=Mesh(), nodes=[piece, *part.nodes])
            return Assembly().put(made[key])

        return pick

    return decorate
