"""What grows in the ruin."""

import numpy as np

from art.places import palette
from art.places.mesh import UP, Array, Material, Mesh, Random, mix, unit
from art.places.shapes import circle, tube


def tuft(rng: Random, height: float, blades: int = 6) -> Mesh:
    mesh = Mesh()
    tip = mix(palette.GRASS_TIP, palette.IVY * 1.5, rng.uniform(0, 0.8))
    for _ in range(blades):
        tall = height * rng.uniform(0.55, 1.1)
        half, out = 0.016 + tall * 0.055, rng.uniform(0, 0.09)
        points = [
            (-half, -0.02, out),
            (half, -0.02, out),
            (0, tall, out + tall * rng.uniform(0.15, 0.7)),
        ]
        blade = Mesh()
        # Lit as the ground is, so that a tuft reads as one soft shape.
        blade.face(points, [palette.GRASS_ROOT, palette.GRASS_ROOT, tip], Material.MATTE, UP)
        mesh.add(blade.placed(yaw=rng.uniform(0, 360)))
    return mesh.two_sided()


def leaf(size: float, colour: Array) -> Mesh:
    """Hangs from the origin, facing +Z."""
    mesh = Mesh()
    outline = np.array([(0, 0, 0), (-0.45, -0.4, 0.05), (0, -1.1, 0), (0.45, -0.4, 0.05)])
    mesh.face(outline * size, colour * np.array([[0.7], [1], [1.2], [1]]), Material.MATTE)
    return mesh


def ivy(rng: Random, width: float, drop: float) -> Mesh:
    """Strands that hang from the origin down a wall facing +Z."""
    mesh = Mesh()
    for x in np.arange(-width / 2, width / 2, 0.21):
        length = drop * rng.uniform(0.4, 1) * (1 - (1.75 * x / width) ** 2)
        for down in np.arange(0, length, 0.19):
            along = down / length
            colour = mix(palette.IVY, palette.IVY_TURNED, along * rng.random()) * rng.uniform(
                0.7, 1.25
            )
            at = (x + rng.normal(0, 0.05), -down + rng.normal(0, 0.04), rng.uniform(0.08, 0.15))
            turn = rng.uniform((-30, -45, -40), (30, -8, 40))
            mesh.add(leaf(0.33 - 0.14 * along, colour).placed(at, *turn))
    return mesh


def fallen_leaves(rng: Random, spread: tuple[float, float], count: int) -> Mesh:
    mesh = Mesh()
    for x, z in rng.normal(0, 0.5, (count, 2)) * spread:
        colour = mix(palette.AUTUMN, palette.AUTUMN_PALE, rng.random()) * 0.6
        fallen = leaf(rng.uniform(0.08, 0.13), colour)
        mesh.add(fallen.placed((x, 0.02, z), rng.uniform(0, 360), rng.uniform(-112, -92)))
    return mesh


def pine(rng: Random, height: float) -> Mesh:
    mesh = Mesh()
    colour = palette.varied(rng, palette.PINE, 0.2)
    for skirt, tip, radius in ((0.0, 0.6, 0.25), (0.3, 0.8, 0.19), (0.58, 1, 0.12)):
        ring = circle(radius * height, skirt * height, 5)
        ring[:, 1] += rng.uniform(-0.035, 0.035, 5) * height
        for i in range(5):
            points = [ring[i - 1], ring[i], (0, tip * height, 0)]
            mesh.face(points, [colour * 1.3, colour * 1.3, colour * 0.65], Material.MATTE)
    return mesh.placed(yaw=rng.uniform(0, 360))


def autumn_tree(rng: Random, height: float) -> Mesh:
    """A wind-bent tree that leans toward +X."""
    mesh = Mesh()

    def grow(start: Array, heading: Array, length: float, radius: float, forks: int) -> None:
        middle = start + heading * length / 2 + rng.normal(0, length * 0.07, 3)
        end = start + heading * length
        radii = (radius, radius * 0.75, radius * 0.62)
        mesh.add(tube([start, middle, end], radii, 3 + forks, palette.TIMBER * 0.6, Material.MATTE))
        if forks == 0:
            mesh.add(_foliage(rng).placed(end))
            return
        turn = rng.uniform(0, 2 * np.pi)
        branches = 3 if forks > 1 else 1 + int(rng.random() < 0.5)
        for angle in turn + np.arange(branches) * 2 * np.pi / branches:
            spread = np.array([np.sin(angle) + 0.3, 0.05, np.cos(angle)]) * 0.8
            grow(
                end,
                unit(heading + spread),
                length * rng.uniform(0.55, 0.75),
                radius * 0.56,
                forks - 1,
            )

    grow(np.zeros(3), unit((0.15, 1, 0)), height * 0.45, height * 0.06, 3)
    return mesh


def _foliage(rng: Random) -> Mesh:
    mesh = Mesh()
    for offset in rng.uniform(-1, 1, (22, 3)) * (0.55, 0.3, 0.55):
        colour = mix(palette.AUTUMN, palette.AUTUMN_PALE, 0.3 + offset[1] * 1.6)
        turn = rng.uniform((0, -70, -60), (360, -10, 60))
        for face in leaf(rng.uniform(0.36, 0.54), colour).placed(offset, *turn).faces:
            mesh.face(
                face.points, face.colours, face.material, unit(np.add(offset, (-0.2, 0.5, -0.2)))
            )
    return mesh.two_sided()
