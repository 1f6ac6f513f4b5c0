"""The crossbow's clips. All but the bash keep the legs still, so that they layer over a run."""

from ...motion.clip import Clip
from ...motion.gait import breathing
from ...motion.keyed import Step, keyed
from ...motion.pose import Pose, hold
from ...space import Triple
from ..stances import LEFT, READY, RIGHT, ahead, body


def _held(hand: Triple, yaw: float, rise: float, roll: float = 0) -> Pose:
    return hold(hand, yaw, rise, roll, grasp=1, cant=48)


def _trunk(chest: float, lean: float) -> Pose:
    return body((0, -0.08, 0), -10, chest, lean) | Pose(pelvis=(-10, 3, 0))


_CARRY = (
    READY
    | _trunk(-38, 5)
    | _held((-0.22, -0.24, 0.24), -14, 34, -16)
    | Pose(purchase=(0, 0.04, 0.26))
)
_AIMED = _trunk(-42, 6) | _held((-0.25, -0.07, 0.27), 0, 0) | Pose(head=(-4, 6, 8))


def _kicked(force: float) -> Pose:
    hand = (-0.26, -0.07 + 0.06 * force, 0.27 - 0.1 * force)
    return _trunk(-42 - 8 * force, 6 - 10 * force) | _held(hand, 0, 21 * force)


def _fire() -> Clip:
    raised = _CARRY | _trunk(-40, 6) | _held((-0.24, -0.12, 0.26), -4, 10)
    keys = {1: raised, 2: _AIMED, 3: _AIMED, 4: _kicked(0.8), 5: _kicked(1), 10: _AIMED, 11: _AIMED}
    return keyed("crossbow_fire", keys | {16: _CARRY})


def _volley() -> Clip:
    keys = {1: _CARRY, 6: _AIMED}
    for shot in (10, 14, 18):
        keys |= {shot: _AIMED, shot + 1: _kicked(0.65)}
    return keyed("crossbow_volley", keys | {21: _kicked(1.3), 28: _AIMED, 36: _CARRY})


def _bash() -> Clip:
    return keyed(
        "crossbow_bash",
        {
            1: _CARRY,
            5: body((-0.04, -0.15, -0.08), -36, -68, -2)
            | _held((-0.36, -0.14, 0.02), -34, 30, -30)
            | Pose(travel=0.04),
            7: body((0, -0.19, 0), -8, -40, 12) | _held((-0.26, -0.12, 0.3), -16, 14, -20),
            8: body((0.01, -0.22, 0.06), 8, -8, 20)
            | _held((-0.1, -0.08, 0.48), 6, 6, -10)
            | Pose(travel=0.33),
            10: body((0.03, -0.23, 0.09), 18, 20, 24)
            | _held((0.04, -0.1, 0.52), 36, 4, 6)
            | Pose(travel=0.4),
            13: body((0.02, -0.2, 0.06), 14, 16, 20) | _held((0.02, -0.14, 0.48), 38, 4, 6),
            22: _CARRY,
        },
        [Step("l", 3, 8, ahead(LEFT, 0.4)), Step("r", 9, 15, ahead(RIGHT, 0.4), 0.05)],
    )


def clips() -> list[Clip]:
    return [breathing("crossbow_carry", 60, _CARRY, 0.5), _fire(), _volley(), _bash()]
