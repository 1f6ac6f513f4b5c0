"""The hero's grab and throw, and the two halves of an escape."""

from ...motion.clip import Clip
from ...motion.keyed import Step, keyed
from ...motion.pose import Foot, Pose, hold, reach_out
from ..falls import FLOATING
from ..stances import LEFT, PLANTED, READY, RIGHT, ahead, body
from .pair import CLAWING, CLENCHED, COLLAR, DISARMED, HOLDING, attacker

_TRAILED = hold((-0.34, -0.36, -0.14), -78, 10, -15)


def _grab() -> Clip:
    ahead_open = (0, 0.5, 1), (-0.6, -0.3, 0.7)
    return keyed(
        "grab",
        {
            1: READY,
            4: body((0, -0.14, -0.05), -10, 16, 6)
            | reach_out((0.24, -0.14, 0.06), *ahead_open, 0.8)
            | Pose(travel=0),
            5: body((0, -0.15, -0.05), -14, 18, 7) | Pose(free_hand=(0.25, -0.1, 0.04)),
            7: body((0, -0.17, 0.06), -28, -34, 17)
            | reach_out((0.02, 0.06, 0.48), *ahead_open, 1)
            | Pose(travel=0.22),
            9: body((0, -0.2, 0.12), -32, -50, 24)
            | _TRAILED
            | reach_out((-0.1, 0.08, 0.53), *ahead_open, 1)
            | Pose(travel=0.33),
            12: body((0, -0.23, 0.13), -32, -56, 30)
            | CLENCHED
            | Pose(travel=0.35, free_hand=(-0.24, -0.1, 0.42)),
            17: body((0, -0.19, 0.08), -28, -42, 23) | Pose(free_hand=(-0.12, -0.26, 0.32)),
            26: READY,
        },
        [Step("l", 4, 8, ahead(LEFT, 0.35)), Step("r", 13, 20, ahead(RIGHT, 0.35), 0.06)],
    )


def _thrown() -> Clip:
    """From the release on, it follows the arc of `launched`, and the game moves it."""
    return keyed(
        "thrown",
        {
            1: READY | DISARMED,
            3: body((0, -0.06, 0.04), -10, -6, 2) | Pose(head=(0, -26, 0)),
            5: PLANTED | DISARMED,
            8: body((0, -0.16, 0.16), -4, 4, 20)
            | CLAWING
            | Pose(head=(0, -18, 8), foot_r=RIGHT._replace(pitch=35)),
            10: body((0, -0.15, 0.18), 0, 4, 16)
            | Pose(foot_l=LEFT._replace(pitch=20), foot_r=RIGHT._replace(pitch=45)),
            15: body((0, 0.3, 0.24), 4, 0, -6)
            | hold((-0.46, -0.2, 0), -88, 24, -20)
            | Pose(
                head=(0, 16, -8),
                foot_l=Foot(0.2, 0.3, 8, 50, 0.42),
                foot_r=Foot(-0.2, -0.06, -12, 70, 0.36),
            ),
            19: body((0, 0.34, 0.29), 6, 4, 4)
            | CLAWING
            | Pose(
                tumble=(0, 0, 0),
                head=(0, 10, 6),
                foot_l=Foot(0.2, -0.1, 8, 75, 0.5),
                foot_r=Foot(-0.2, 0.16, -12, 55, 0.44),
            ),
            22: body((0, 0.22, -0.02), -4, -6, -4)
            | hold((-0.4, -0.3, 0.14), -80, 10, -10)
            | Pose(
                tumble=(0, -12, 0),
                head=(0, 30, 0),
                free_hand=(0.2, -0.2, 0.36),
                foot_l=Foot(0.2, 0.32, 8, 50, 0.34),
                foot_r=Foot(-0.22, 0.14, -16, 60, 0.28),
            ),
            27: Pose(
                hips=(0, 0.14, -0.06),
                tumble=(0, -58, 0),
                chest=(-8, -20, 0),
                head=(0, -30, 0),
                poise=0,
                foot_l=Foot(0.2, 0.66, 12, 0, 0.56),
                foot_r=Foot(-0.22, 0.44, -16, 30, 0.28),
            ),
            33: FLOATING | Pose(tumble=(0, -92, 0), foot_l=Foot(0.26, 0.84, 24, -50, 0.98)),
            40: FLOATING,
        },
    )


def _throw(victim: Clip) -> Clip:
    keys = {
        1: HOLDING,
        3: body((0, -0.12, 0.06), -24, -34, 10),
        8: body((0, -0.25, -0.12), -20, -24, 0) | _TRAILED,
        10: body((0, -0.29, -0.1), -20, -22, 0) | CLENCHED,
        15: body((0, -0.06, 0.04), -24, -40, -8, 10)
        | reach_out((-0.1, 0.3, 0.3), (-0.2, 0.8, 0.7), (-1, 0, 0))
        | Pose(head=(0, -22, 0)),
        19: body((0, -0.08, 0), -20, -30, -14, 12)
        | hold((-0.3, -0.36, 0.12), -56, 14, -10)
        | Pose(head=(0, -26, 0), travel=0),
        22: body((0, -0.1, 0.14), -34, -56, 10, 8)
        | reach_out((-0.1, 0.3, 0.4), (-0.1, 0.6, 1), (-0.7, -0.3, 0.4))
        | Pose(head=(-6, -10, 0)),
        25: body((0, -0.25, 0.24), -38, -66, 34, 4)
        | hold((-0.3, -0.24, -0.32), -118, 14, -15)
        | reach_out((-0.16, 0, 0.52), (-0.1, 0.3, 1), (-0.3, -0.8, 0.4), 1),
        30: body((0, -0.23, 0.21), -34, -56, 29) | Pose(free_hand=(-0.16, -0.2, 0.44)),
        40: READY,
    }
    steps = [Step("l", 18, 22, ahead(LEFT, 0.26)), Step("l", 31, 38, LEFT, 0.07)]
    return attacker("throw", victim, COLLAR, 22, keys, steps)


def _break_free() -> Clip:
    """He gathers himself, shoves with his left hand, and springs back."""
    return keyed(
        "break_free",
        {
            1: READY | DISARMED | CLAWING,
            4: body((0, -0.22, -0.03), -6, 18, 22) | Pose(travel=0, free_hand=(0.02, -0.16, 0.16)),
            7: body((0, -0.16, 0.08), -28, -44, 12)
            | reach_out((-0.08, 0, 0.53), (0, 1, 0.3), (0, 0, 1), 1)
            | hold((-0.42, -0.26, -0.12), -88, 22, -20)
            | Pose(travel=-0.04),
            10: body((0, -0.12, 0.02), -28, -46, 0) | Pose(free_hand=(0.1, 0.02, 0.5)),
            15: body((0, -0.22, -0.05), -22, -20, 18)
            | Pose(travel=-0.5, free_hand=(0.24, -0.26, 0.28)),
            22: READY,
        },
        [Step("r", 6, 11, ahead(RIGHT, -0.5)), Step("l", 8, 15, ahead(LEFT, -0.5))],
    )


def _shaken_off() -> Clip:
    return keyed(
        "shaken_off",
        {
            1: HOLDING,
            5: body((0, -0.12, 0.05), -24, -30, 12) | CLENCHED | Pose(travel=0),
            8: body((0, -0.08, 0), -6, 22, -22, 8)
            | reach_out((0.4, 0.28, 0.14), (0.6, 0.8, 0), (-0.2, 0, 1), 1)
            | hold((-0.4, -0.2, 0.2), -60, 40, -15)
            | Pose(travel=-0.22, head=(10, 10, 0)),
            13: body((0.03, -0.13, 0), 6, 30, -20, -4)
            | hold((-0.48, -0.16, 0.1), -76, 36, -25)
            | Pose(travel=-0.58, head=(14, -24, 0), free_hand=(0.48, 0, -0.14)),
            20: body((0, -0.27, -0.06), -14, -4, 28)
            | Pose(travel=-0.9, head=(0, 26, 0), free_hand=(0.26, -0.38, 0.06), poise=0),
            24: body((0, -0.25, -0.04), -18, -12, 30) | hold((-0.28, -0.42, 0.12), -48, 4, -10),
            32: READY,
        },
        [
            Step("r", 5, 10, ahead(RIGHT, -0.46)),
            Step("l", 8, 15, ahead(LEFT, -0.9), 0.14),
            Step("r", 14, 20, ahead(RIGHT, -0.9)),
        ],
    )


def clips() -> list[Clip]:
    thrown = _thrown()
    return [_grab(), _throw(thrown), thrown, _break_free(), _shaken_off()]
