"""What grows in the ruin."""

import numpy as np

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.mesh import UP, Array, Material, Mesh, Point, Random, mix, unit
from art.places.shapes import circle, lathe, tube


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
        blade.face(points, [palette.GRASS_ROOT, palette.GRASS_ROOT, tip], Material.LEAF, UP)
        mesh.add(blade.placed(yaw=rng.uniform(0, 360)))
    return mesh.with_alphas(lambda points: points[:, 1] / 0.5).two_sided()


@shared(2, is_weathered=False)
def meadow(rng: Random) -> Mesh:
    """Long grass, about two metres across."""
    mesh = Mesh()
    for x, z in rng.normal(0, 0.5, (13, 2)):
        mesh.add(tuft(rng, 0.55 / (1 + 0.6 * (x * x + z * z))).placed((x, 0, z)))
    return mesh


def overgrow(place: Assembly, rng: Random, start: Point, end: Point, count: int) -> None:
    """Scatters long grass along a line."""
    for share in rng.random(count):
        at = mix(start, end, share) + rng.normal(0, 0.2, 3) * (1, 0, 1)
        place.put(meadow(rng), at, rng.uniform(0, 360), rng.uniform(0.6, 1.1))


def leaf(size: float, colour: Array, material: Material = Material.LEAF) -> Mesh:
    """Hangs from the origin, facing +Z."""
    mesh = Mesh()
    outline = np.array([(0, 0, 0), (-0.45, -0.4, 0.05), (0, -1.1, 0), (0.45, -0.4, 0.05)])
    mesh.face(outline * size, colour * np.array([[0.7], [1], [1.2], [1]]), material)
    return mesh


@shared(2, is_standing=False)
def ivy(rng: Random, width: float = 2.0, drop: float = 3.4) -> Mesh:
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
    return mesh.with_alphas(lambda points: -0.5 * points[:, 1] / drop)


def fallen_leaves(rng: Random, spread: tuple[float, float], count: int) -> Mesh:
    mesh = Mesh()
    for x, z in rng.normal(0, 0.5, (count, 2)) * spread:
        colour = mix(palette.AUTUMN, palette.AUTUMN_PALE, rng.random()) * 0.6
        fallen = leaf(rng.uniform(0.08, 0.13), colour, Material.MATTE)
        mesh.add(fallen.placed((x, 0.02, z), rng.uniform(0, 360), rng.uniform(-112, -92)))
    return mesh


@shared(2, is_weathered=False)
def pine(rng: Random) -> Mesh:
    """Ten metres tall."""
    mesh = lathe([(0.3, -2), (0.2, 2)], 4, palette.TIMBER * 0.5, Material.MATTE, caps=False)
    colour = palette.varied(rng, palette.PINE, 0.15)
    for tier in range(6):
        skirt, radius = 1.3 + tier * 1.4, 2.5 - tier * 0.35
        ring = circle(radius, skirt, 12)
        ring[::2] = ring[::2] * (0.62, 1, 0.62) + (0, 0.5, 0)
        ring += rng.normal(0, radius * 0.06, ring.shape)
        boughs = Mesh()
        for i in range(12):
            points = [ring[i - 1], ring[i], (0, skirt + 2.9 - tier * 0.2, 0)]
            shades = [(1.7, 0.7)[i % 2], (0.7, 1.7)[i % 2], 0.5]
            boughs.face(points, np.outer(shades, colour), Material.MATTE)
        boughs.face(ring[-2::-2], colour * 0.3, Material.MATTE)
        mesh.add(boughs.placed(yaw=rng.uniform(0, 360)))
    return mesh


def grove(rng: Random, radius: float, count: int) -> Assembly:
    trees = Assembly()
    for x, z in rng.uniform(-0.7, 0.7, (count, 2)) * radius:
        trees.put(pine(rng), (x, -0.6, z), rng.uniform(0, 360), rng.uniform(0.6, 1.25))
    return trees


@shared(is_weathered=False)
def autumn_tree(rng: Random, height: float = 7.0) -> Mesh:
    """A wind-bent tree that leans toward +X."""
    mesh = Mesh()

    def grow(start: Array, heading: Array, length: float, radius: float, forks: int) -> None:
        middle = start + heading * length / 2 + rng.normal(0, length * 0.07, 3)
        end = start + heading * length
        radii = (radius, radius * 0.75, radius * 0.62)
        mesh.add(tube([start, middle, end], radii, 3 + forks, palette.TIMBER * 0.6, Material.MATTE))
        if forks < 2:
            mesh.add(_foliage(rng).placed(end + (end - start) * (1, -1, 1) * 0.6 * forks))
        if forks == 0:
            return
        turn = rng.uniform(0, 2 * np.pi)
        branches = 3 if forks > 1 else 1 + int(rng.random() < 0.5)
        for angle in turn + np.arange(branches) * 2 * np.pi / branches:
            spread = np.array([np.sin(angle) + 0.3, 0, np.cos(angle)]) * 1.05
            grow(
                end,
                unit(heading + spread),
                length * rng.uniform(0.55, 0.75),
                radius * 0.56,
                forks - 1,
            )

    grow(np.zeros(3), unit((0.15, 1, 0)), height * 0.4, height * 0.06, 3)
    return mesh


def _foliage(rng: Random) -> Mesh:
    mesh = Mesh()
    for offset in rng.uniform(-1, 1, (16, 3)) * (0.8, 0.4, 0.8):
        colour = mix(palette.AUTUMN, palette.AUTUMN_PALE, 0.3 + offset[1] * 1.6)
        turn = rng.uniform((0, -70, -60), (360, -10, 60))
        for face in leaf(rng.uniform(0.5, 0.72), colour).placed(offset, *turn).faces:
            mesh.face(
                face.points, face.colours, face.material, unit(np.add(offset, (-0.2, 0.5, -0.2)))
            )
    return mesh.two_sided()
