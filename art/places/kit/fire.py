"""What burns, and the light that it gives."""

from art.places import palette
from art.places.assembly import Assembly, Light, shared
from art.places.mesh import Material, Mesh, Random
from art.places.shapes import boulder, box, circle, lathe, tube

BRAZIER_RADIUS = 0.57
COALS_HEIGHT = 1.14

_BRAZIER_SOLIDS = (((0.5, 0), (0.42, 0.2)), ((0.32, 0.1), (0.32, 0.8)), ((0.33, 0.75), (0.56, 1.1)))
_FIRELIGHT = (1.0, 0.42, 0.13)
_CANDLELIGHT = (1.0, 0.55, 0.22)
_TORCH = Light("torchlight", _FIRELIGHT, 11000, 8)
_CANDLES = Light("candlelight", _CANDLELIGHT, 4000, 5, 0.15)
_CHANDELIER = Light("chandelier_light", _CANDLELIGHT, 34000, 16, 0.1)


@shared()
def brazier(rng: Random) -> Assembly:
    """A clawed iron bowl on a stone foot. The level plays its fire at the marker."""
    foot = [(0.5, 0), (0.5, 0.14), (0.34, 0.26), (0.27, 0.58), (0.38, 0.68), (0.38, 0.74)]
    mesh = lathe(foot, 8, palette.TRIM * 0.75)
    bowl = [
        (0.2, 0.74),
        (0.44, 0.88),
        (0.5, 1.02),
        (0.56, 1.04),
        (0.56, 1.1),
        (0.46, 1.1),
        (0.44, 1.02),
    ]
    mesh.add(lathe(bowl, 8, palette.IRON, Material.METAL, caps=False))
    path = [(0, 0.72, 0.3), (0, 0.92, 0.54), (0, 1.18, 0.6), (0, 1.38, 0.52)]
    claw = tube(path, (0.045, 0.06, 0.055, 0), 3, palette.IRON, Material.METAL)
    mesh.add(*(claw.placed(yaw=45 + 90 * i) for i in range(4)))
    glow = [(0.46, 1.04), (0.28, 1.11), (0, COALS_HEIGHT)]
    mesh.add(lathe(glow, 8, palette.SOOT, Material.EMBER, caps=False))
    for i in range(11):
        reach = 0.125 * (i + 0.3) ** 0.5
        coal = boulder(rng, (0.1, 0.07, 0.1), palette.SOOT, 4)
        coal = coal.placed((0, COALS_HEIGHT - reach * 0.17, reach), rng.uniform(0, 90))
        mesh.add(coal.placed(yaw=i * 137.5))
    solid = Mesh().add(*(lathe(profile, 6, palette.WALL) for profile in _BRAZIER_SOLIDS))
    # Straight sides, so that nobody wedges under the bowl.
    sleeve = lathe([(BRAZIER_RADIUS, 0), (BRAZIER_RADIUS, COALS_HEIGHT)], 8, palette.WALL)
    return Assembly(mesh, solid, sleeve).put("brazier_#", (0, COALS_HEIGHT, 0))


def _flame(height: float) -> Mesh:
    profile = [(0, 0), (height * 0.22, height * 0.27), (0, height)]
    flame = lathe(profile, 4, palette.SOOT, Material.FLAME)
    return flame.with_alphas(lambda points: points[:, 1] / 0.4)


@shared(is_standing=False)
def torch(rng: Random) -> Assembly:
    """An iron cresset on a wall that faces +Z."""
    mesh = box((-0.1, -0.7, -0.1), (0.1, -0.1, 0.05), palette.IRON, Material.METAL)
    arm = [(0, -0.55, 0), (0, -0.45, 0.3), (0, -0.15, 0.42)]
    mesh.add(tube(arm, (0.04, 0.045, 0.05), 4, palette.IRON, Material.METAL))
    cup = lathe([(0.05, -0.2), (0.17, 0), (0.2, 0.1)], 6, palette.IRON, Material.METAL)
    cup.add(_flame(0.62).placed((0, 0.02, 0)))
    for yaw in (0, 120, 240):
        cup.add(_flame(rng.uniform(0.3, 0.45)).placed((0, 0.04, 0.07), pitch=10).placed(yaw=yaw))
    return Assembly(mesh).put(cup, (0, 0, 0.42)).put(_TORCH, (0, 0.45, 0.85))


def _candle(height: float, radius: float) -> Mesh:
    wax = lathe([(radius * 1.15, 0), (radius, height)], 5, palette.WAX, Material.MATTE)
    return wax.add(_flame(radius * 3).placed((0, height, 0)))


@shared(2)
def candles(rng: Random) -> Assembly:
    mesh = Mesh()
    for i in range(7):
        candle = _candle(rng.uniform(0.3, 0.6) / (1 + i * 0.22), rng.uniform(0.04, 0.06))
        mesh.add(candle.placed((0, 0, 0.17 * i**0.6)).placed(yaw=i * 137.5))
    return Assembly(mesh).put(_CANDLES, (0, 0.95, 0))


@shared(is_standing=False)
def chandelier(rng: Random, drop: float) -> Assembly:
    """A wheel of candles at the origin, on a chain `drop` long."""
    rim = [(1.5, 0), (1.7, 0), (1.7, 0.2), (1.5, 0.2), (1.5, 0)]
    mesh = lathe(rim, 12, palette.IRON, Material.METAL, caps=False)
    mesh.add(tube([(0, 2.2, 0), (0, drop, 0)], (0.05, 0.05), 3, palette.IRON, Material.METAL))
    stay = tube([(0, 0.1, 1.55), (0, 2.3, 0)], (0.035, 0.035), 3, palette.IRON, Material.METAL)
    mesh.add(*(stay.placed(yaw=90 * i) for i in range(4)))
    for at in circle(1.6, 0.2, 12):
        mesh.add(_candle(rng.uniform(0.25, 0.5), 0.085).placed(at))
    return Assembly(mesh).put(_CHANDELIER, (0, -0.5, 0))
