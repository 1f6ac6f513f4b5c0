"""The revenant's grab. No other wind-up raises the empty hand."""

from ...motion.clip import Clip
from ...motion.keyed import Step, keyed
from ...motion.pose import Foot, Pose, hold, reach_out
from ..falls import LYING, legs_up, thud
from ..stances import HUNCHED, LEFT, PLANTED, READY, RIGHT, ahead, body
from .pair import CLAWING, CLENCHED, COLLAR, DISARMED, attacker

_DRAGGED = hold((-0.32, -0.42, -0.12), -104, -14, -10)
_STANCE = HUNCHED | Pose(poise=0, spread=0)


def _seize() -> Clip:
    talons = (0.4, 1, 0.3), (-0.3, -0.2, 1)
    return keyed(
        "seize",
        {
            1: _STANCE,
            5: body((0, -0.2, -0.03), -18, -22, 34) | Pose(free_hand=(0.2, -0.3, 0.26), spread=0),
            13: body((-0.03, -0.06, -0.08), -2, 22, -10, 14)
            | hold((-0.42, -0.36, 0.04), -76, -22, -10)
            | reach_out((0.38, 0.36, 0.04), *talons, 1)
            | Pose(tremor=0),
            22: body((-0.04, -0.08, -0.12), 2, 32, -15, 17)
            | reach_out((0.36, 0.39, -0.1), *talons, 1)
            | Pose(travel=0, tremor=2),
            24: body((0, -0.18, 0), -14, 16, 10, 8)
            | Pose(travel=0.26, free_hand=(0.34, 0.32, 0.22), tremor=0),
            27: body((0, -0.22, 0.1), -30, -42, 28)
            | _DRAGGED
            | reach_out((-0.04, 0.14, 0.52), (0, 0.5, 1), (-0.6, -0.3, 0.7), 1)
            | Pose(travel=0.95),
            30: body((0, -0.26, 0.13), -32, -54, 36)
            | Pose(travel=1.16, free_hand=(-0.16, 0.04, 0.51), spread=1),
            34: body((0, -0.31, 0.12), -32, -60, 46)
            | CLENCHED
            | Pose(travel=1.2, free_hand=(-0.26, -0.26, 0.34)),
            44: body((0, -0.27, 0.07), -28, -46, 42) | Pose(free_hand=(-0.1, -0.4, 0.26)),
            56: _STANCE,
        },
        [Step("l", 22, 28, ahead(LEFT, 1.2), 0.16), Step("r", 24, 32, ahead(RIGHT, 1.2), 0.1)],
    )


def _kicking(side: int, height: float) -> Pose:
    """One knee drawn up and the other leg thrown back."""
    forward, back = (0.26, 22, 40, height + 0.13), (-0.22, 8, 85, height + 0.14)
    left, right = (forward, back) if side > 0 else (back, forward)
    return body((0.02 * side, height, 0.18), -12 * side, 7 * side, -4, 4 * side) | Pose(
        head=(16 * side, -20, 0),
        foot_l=Foot(0.18, *left),
        foot_r=Foot(-0.18, *right)._replace(yaw=-right[1]),
        hand=(-0.42, -0.28 + 0.08 * side, 0.06 * side),
    )


def _throttled() -> Clip:
    keys = {
        1: READY | DISARMED | Pose(carried=1),
        3: body((0, -0.06, 0), -10, -6, -6) | Pose(head=(0, 16, 0)),
        7: body((0, -0.1, 0.1), -6, 0, 4) | DISARMED | CLAWING | PLANTED | Pose(head=(0, -24, 0)),
        14: _kicking(1, 0.36),
        20: _kicking(-1, 0.33),
        25: _kicking(1, 0.34),
        31: _kicking(-1, 0.35),
        37: _kicking(1, 0.34),
        44: _kicking(-1, 0.35),
        52: _kicking(1, 0.39) | DISARMED | CLAWING | Pose(tumble=(0, 0, 0), travel=0),
        54: Pose(hips=(0, 0.3, 0.1), tumble=(0, -8, 0)),
        56: body((0, -0.06, -0.06), 0, 0, 12)
        | hold((-0.44, -0.1, 0.16), -80, 30, -10)
        | Pose(
            travel=0,
            tumble=(0, -28, 0),
            head=(0, 34, 0),
            free_hand=(0.26, 0, 0.36),
            poise=0,
            foot_l=Foot(0.34, 0.6, 14, 0, 0.3),
            foot_r=Foot(-0.4, 0.5, -16, 10, 0.2),
        ),
        58: Pose(hips=(0, -0.42, 0), tumble=(0, -64, 0)) | legs_up(0.5, 0.4),
        **thud(60),
        80: LYING,
    }
    keys[60] |= Pose(travel=-0.8)
    keys[67] |= Pose(travel=-1)
    return keyed("throttled", keys)


def _throttle(victim: Clip) -> Clip:
    aloft = reach_out((-0.1, 0.34, 0.36), (-0.2, 0.8, 0.7), (-1, 0, 0))
    keys = {
        1: _STANCE | body((0, -0.14, 0.04), -26, -38, 18) | CLENCHED,
        7: body((0, -0.25, 0), -22, -26, 14) | CLENCHED | Pose(tremor=0),
        14: body((0, -0.06, 0.08), -26, -40, -6, 10) | aloft | _DRAGGED | Pose(head=(-6, -24, 0)),
        20: body((0, -0.08, 0.07), -26, -38, -3, 9) | Pose(head=(-6, -20, 0), tremor=1),
        34: body((0, -0.07, 0.1), -26, -34, 0, 9) | Pose(head=(0, -20, -20)),
        45: body((0, -0.08, 0.08), -26, -38, -3, 9) | Pose(head=(-6, -22, 10), tremor=1),
        52: body((0, -0.05, 0.1), -24, -40, -8, 14) | aloft | Pose(head=(0, -28, 0), tremor=0),
        56: body((0, -0.22, 0.12), -32, -54, 26) | CLENCHED,
        59: body((0, -0.36, 0.14), -34, -60, 56, -8)
        | hold((-0.36, -0.2, -0.3), -118, 10, -10)
        | reach_out((-0.12, -0.42, 0.3), (0, -0.6, 1), (0, -1, -0.4), 1),
        67: body((0, -0.31, 0.1), -30, -48, 49) | Pose(free_hand=(-0.02, -0.46, 0.2)),
        80: _STANCE,
    }
    steps = [Step("l", 52, 56, ahead(LEFT, 0.22)), Step("l", 68, 76, LEFT, 0.06)]
    return attacker("throttle", victim, COLLAR, 56, keys, steps)


def clips() -> list[Clip]:
    throttled = _throttled()
    return [_seize(), _throttle(throttled), throttled]
