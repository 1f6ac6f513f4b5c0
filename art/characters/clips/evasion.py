"""Quick steps: one low bound at an even speed, and a landing that soaks it up."""

import numpy as np

from ..motion.clip import Clip
from ..motion.keyed import Step, keyed
from ..motion.pose import Foot, Pose, hold
from .stances import LEFT, PLANTED, READY, RIGHT, body, lifted

_DISTANCE = 3.0
_LANDING = 10


def _bound(name: str, x: float, z: float, flight: Pose) -> Clip:
    """Along (x, z). One foot pushes off and trails; the other reaches for the landing."""

    def feet(lead: tuple[float, float], trail: tuple[float, float]) -> Pose:
        def placed(foot: Foot, is_leading: bool) -> Foot:
            distance, lift = lead if is_leading else trail
            return lifted(foot, x * distance, z * distance, lift, 8 if is_leading else 45)

        left_leads = x + z > 0
        return Pose(foot_l=placed(LEFT, left_leads), foot_r=placed(RIGHT, not left_leads))

    keys = {
        1: READY | body((0.04 * x, -0.16, 0.04 * z), -18, -12, 12) | Pose(carried=1),
        2: feet((-0.08, 0.07), (-0.32, 0)),
        3: flight,
        4: feet((0.02, 0.16), (-0.4, 0.08)),
        7: flight | Pose(hips=(0, -0.19, 0)) | feet((0.16, 0.1), (-0.22, 0.14)),
        _LANDING: body((0.04 * x, -0.27, 0.04 * z), -18, -12, 20 - 4 * z, 5 * x) | PLANTED,
        11: body((0.08 * x, -0.27, 0.06 * z), -18, -12, 19, 2 * x),
        14: READY,
    }
    for frame, gone in enumerate(np.linspace(0, _DISTANCE, _LANDING), start=1):
        keys[frame] = keys.get(frame, Pose()) | Pose(sidestep=x * gone, travel=z * gone)
    return keyed(name, keys)


def perfect_dodge() -> Clip:
    """He sways back and to his right from under the blow, and comes up coiled to answer it."""
    aside = -0.9
    return keyed(
        "perfect_dodge",
        {
            1: READY,
            3: body((-0.08, -0.18, 0), -4, 22, -18, 16)
            | Pose(sidestep=0.3 * aside, free_hand=(0.16, -0.16, 0.34)),
            6: body((-0.1, -0.3, 0.04), 10, 46, -36, 24)
            | hold((-0.44, -0.24, 0.22), -62, 10, -40)
            | Pose(sidestep=0.8 * aside, head=(14, 2, 10), free_hand=(0.3, 0.06, 0.3), spread=1),
            10: body((-0.1, -0.32, 0.03), 10, 50, -31, 21)
            | hold((-0.46, -0.28, 0.16), -70, 6, -40)
            | Pose(sidestep=0.96 * aside, head=(18, 6, 8), free_hand=(0.36, -0.02, 0.22), spread=1),
            14: body((-0.02, -0.22, 0), -18, -16, 16) | Pose(sidestep=aside),
            18: READY,
        },
        [
            Step("r", 1, 5, RIGHT._replace(x=RIGHT.x + aside)),
            Step("l", 2, 6, LEFT._replace(x=LEFT.x + 0.6 * aside), 0.06),
            Step("l", 10, 15, LEFT._replace(x=LEFT.x + aside), 0.06),
        ],
    )


def clips() -> list[Clip]:
    left = (
        body((0.08, -0.26, 0), -6, -4, 18, -24)
        | hold((-0.5, -0.28, 0.1), -70, 8, -40)
        | Pose(free_hand=(0.06, -0.26, 0.3))
    )
    right = (
        body((-0.08, -0.26, 0), -14, -14, 18, 24)
        | hold((-0.06, -0.26, 0.38), 24, 36, -30)
        | Pose(free_hand=(0.46, -0.24, 0.04))
    )
    back = (
        body((0, -0.24, -0.12), -18, -14, 30)
        | hold((-0.16, -0.24, 0.44), -14, 20, -15)
        | Pose(free_hand=(0.2, -0.2, 0.38))
    )
    forward = (
        body((0, -0.27, 0.1), -16, -26, 46)
        | hold((-0.42, -0.28, -0.2), -118, 4, -20)
        | Pose(free_hand=(0, -0.2, 0.3))
    )
    return [
        _bound("dodge_left", 1, 0, left),
        _bound("dodge_right", -1, 0, right),
        _bound("dodge_back", 0, -1, back),
        _bound("dash", 0, 1, forward),
    ]
