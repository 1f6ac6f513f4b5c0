"""What each `Material` is in glTF."""

from typing import Any

from art.places.mesh import Material, Point

Json = dict[str, Any]

GRAIN, GRAIN_NORMALS, ASHLAR = range(3)
"""The textures, in the order of `textures.images`."""


def _surface(roughness: float, metallic: float = 0.0, **more: Json) -> Json:
    return {
        "pbrMetallicRoughness": {"roughnessFactor": roughness, "metallicFactor": metallic, **more}
    }


def _grained(roughness: float, relief: float) -> Json:
    normals = {"index": GRAIN_NORMALS, "scale": relief}
    return {**_surface(roughness, baseColorTexture={"index": GRAIN}), "normalTexture": normals}


def _glow(colour: Point, strength: float) -> Json:
    extension = {"KHR_materials_emissive_strength": {"emissiveStrength": strength}}
    return {**_surface(1), "emissiveFactor": colour, "extensions": extension}


def _wind(metres: float) -> Json:
    return {"extras": {"wind": metres}}


MATERIALS: dict[Material, Json] = {
    Material.STONE: _grained(0.86, 0.38),
    Material.ROCK: _grained(0.95, 1.3),
    Material.ASHLAR: _surface(0.9, baseColorTexture={"index": ASHLAR}),
    Material.SLATES: _surface(0.6, baseColorTexture={"index": ASHLAR}),
    Material.MATTE: _surface(0.9),
    Material.METAL: _surface(0.45, 0.7),
    Material.CLOTH: {**_surface(0.95), **_wind(0.3), "doubleSided": True},
    Material.LEAF: {**_surface(0.9), **_wind(0.09)},
    Material.EMBER: _glow((1, 0.11, 0.01), 4),
    Material.WINDOW: _glow((1, 0.36, 0.06), 3),
    Material.FLAME: {**_glow((1, 0.36, 0.06), 9), **_wind(0.04)},
    Material.GLASS: {**_surface(1), "doubleSided": True, "extensions": {"KHR_materials_unlit": {}}},
}

TEXTURE_METRES = {Material.STONE: 4.0, Material.ROCK: 13.0, Material.ASHLAR: 6, Material.SLATES: 3}
"""How far each textured material goes before it repeats."""
