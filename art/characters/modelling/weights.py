"""How the parts that bend are shared between joints."""

import numpy as np

from ..skeleton import REST
from ..space import Array, smoothstep
from .part import Weighting


def trunk(points: Array) -> dict[str, Array]:
    above_hips = smoothstep(0.98, 1.08, points[:, 1])
    above_waist = smoothstep(1.06, 1.2, points[:, 1])
    return {
        "hips": 1 - above_hips,
        "spine": above_hips * (1 - above_waist),
        "chest": above_hips * above_waist,
    }


def skirt(follow: float = 0.9, parting: float = 1e-4) -> Weighting:
    """Hangs from the belt and is carried by the nearer thigh; `parting` blends the two sides."""

    def weighting(points: Array) -> dict[str, Array]:
        carried = follow * smoothstep(0.99, 0.74, points[:, 1])
        left = smoothstep(-parting, parting, points[:, 0])
        return {"hips": 1 - carried, "thigh_l": carried * left, "thigh_r": carried * (1 - left)}

    return weighting


def plume(points: Array) -> dict[str, Array]:
    """Each joint takes over from the last with the distance from the front of the crest."""
    along = np.linalg.norm(points - REST["head"].apply((0, 0.28, 0.06)), axis=1)
    first, second, third = (smoothstep(at - 0.06, at + 0.06, along) for at in (0.11, 0.23, 0.33))
    return {
        "head": 1 - first,
        "plume_1": first * (1 - second),
        "plume_2": second * (1 - third),
        "plume_3": third,
    }


def left_sole(points: Array) -> dict[str, Array]:
    toe = smoothstep(0.1, 0.15, points[:, 2])
    return {"foot_l": 1 - toe, "toe_l": toe}


def robe(points: Array) -> dict[str, Array]:
    """A skirt to the ankles, whose hem goes with the shins."""
    upper = skirt(follow=0.8, parting=0.2)(points)
    low = 0.85 * smoothstep(0.62, 0.3, points[:, 1])
    shares = {"hips": upper["hips"]}
    for side in "lr":
        leg = upper[f"thigh_{side}"]
        shares |= {f"thigh_{side}": leg * (1 - low), f"shin_{side}": leg * low}
    return shares
