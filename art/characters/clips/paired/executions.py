"""Killing blows on a held victim: one from the front, and one from behind."""

from ...motion.clip import Clip
from ...motion.keyed import keyed
from ...motion.pose import Foot, Pose, hold, reach_out
from ..falls import LYING, legs_up, thud
from ..stances import LEFT, PLANTED, READY, RIGHT, body, lifted
from .pair import CLAWING, CLENCHED, COLLAR, DISARMED, HOLDING, NAPE, attacker


def _drawn_back(back: float, rise: float) -> Pose:
    return hold((-0.27, -0.16, -back), 14, rise, -20, cant=10)


def _finished() -> Clip:
    keys = {
        1: READY | DISARMED | Pose(carried=1),
        3: body((0, -0.08, 0.03), -10, -6, 6) | Pose(head=(0, -22, 0)),
        8: body((0, -0.12, -0.02), -8, 0, 4) | DISARMED | CLAWING | Pose(head=(0, -12, 8)),
        16: body((0, -0.08, -0.04), -8, 2, 0) | CLAWING | Pose(head=(0, 14, -4)),
        18: body((0, -0.08, -0.02), -8, 2, 4) | DISARMED | Pose(tremor=0),
        21: body((0, -0.04, -0.14), -4, 4, 34)
        | hold((-0.46, -0.16, 0.1), -80, 24, -20)
        | reach_out((0.42, -0.12, 0.16), (1, 0, 0.4), (0, -0.5, 1), 1)
        | Pose(head=(0, -20, 0), tremor=3),
        26: body((0, -0.09, -0.1), -4, 4, 28) | Pose(head=(0, -6, 6), tremor=2),
        32: body((0, -0.15, -0.1), -4, 2, 20, 4)
        | hold((-0.26, -0.46, 0.02), -76, -18, -10)
        | Pose(head=(-20, 16, 24), free_hand=(0.14, -0.48, 0.1), poise=0, spread=0.3, tremor=0),
        37: body((0, -0.15, -0.08), -4, 2, 18, 4) | PLANTED | Pose(travel=0, tumble=(0, 0, 0)),
        39: body((0, -0.08, -0.08), -4, 0, 40)
        | hold((-0.32, -0.2, 0.36), -56, 30, -10)
        | Pose(
            travel=-0.34,
            tumble=(0, -14, 0),
            head=(0, 54, 0),
            free_hand=(0.22, -0.14, 0.44),
            foot_l=lifted(LEFT, 0, 0.26, 0.08, -20),
            foot_r=lifted(RIGHT, 0, 0.28, 0.04),
        ),
        44: Pose(hips=(0, -0.14, 0), tumble=(0, -58, 0), chest=(0, 4, 0), head=(0, -6, 0))
        | legs_up(0.62, 0.36),
        **thud(48),
        66: LYING,
    }
    keys[48] |= Pose(travel=-1.4)
    keys[55] |= Pose(travel=-1.6)
    return keyed("finished", keys)


def _finisher(victim: Clip) -> Clip:
    run_through = hold((0.06, -0.22, 0.42), 6, 6, -20, cant=26)
    keys = {
        1: HOLDING,
        4: hold((-0.34, -0.3, 0.06), -22, 26, -14),
        10: body((0, -0.17, 0.08), -42, -68, 6) | _drawn_back(0.2, 4),
        16: body((0, -0.2, 0.08), -46, -78, 6) | _drawn_back(0.3, 2),
        17: body((0, -0.21, 0.1), -34, -70, 8) | _drawn_back(0.24, 2),
        18: hold((-0.2, -0.26, 0.06), 12, 4, -20, cant=18),
        20: body((0, -0.24, 0.14), -2, 2, 14) | run_through,
        22: body((0, -0.26, 0.17), 2, 10, 16) | hold((0.07, -0.18, 0.44), 6, 10, -20, cant=26),
        28: body((0, -0.22, 0.12), -2, 2, 10) | run_through | PLANTED,
        31: body((-0.05, -0.16, 0.06), -12, -16, 8) | CLENCHED,
        35: body((-0.14, -0.09, -0.08), -16, -14, -6)
        | hold((0.06, -0.22, 0.46), 10, 4, -20, cant=26)
        | Pose(foot_l=Foot(0.14, 0.52, 4, -30, 0.56), free_hand=(0.24, -0.12, 0.28)),
        37: body((-0.12, -0.09, 0), -24, -26, -16)
        | Pose(foot_l=Foot(0.08, 0.98, 0, -68, 0.68), head=(0, 6, 0)),
        39: body((-0.1, -0.08, 0.08), -32, -50, -22)
        | hold((-0.3, -0.22, -0.06), 2, 12, -20, cant=10)
        | Pose(foot_l=Foot(0.08, 1.1, 0, -62, 0.74), free_hand=(0.36, -0.2, 0.1), poise=0),
        43: body((-0.1, -0.1, -0.02), -26, -44, -8)
        | hold((-0.3, -0.08, 0.14), -14, 52, -20)
        | Pose(foot_l=Foot(0.18, 0.48, 6, 10, 0.34)),
        47: body((0, -0.16, 0), -18, -6, 8) | hold((-0.1, -0.08, 0.36), 4, 50, -30) | PLANTED,
        # He flicks the blade clean.
        51: body((0, -0.2, 0), -24, -30, 14) | hold((-0.44, -0.36, 0.1), -72, -18, -50),
        56: body((0, -0.16, 0), -22, -26, 10) | hold((-0.42, -0.38, 0.08), -74, -16, -40),
        66: READY,
    }
    return attacker("finisher", victim, COLLAR, 31, keys)


def _ambushed() -> Clip:
    """Bent back and stabbed, it drops to its knees and pitches on to its face."""
    kneeling = Pose(foot_l=Foot(0.2, 0.02, 4, 75), foot_r=RIGHT._replace(yaw=-10, pitch=75))
    prone = (
        Pose(hips=(0, -0.73, 0), tumble=(0, 86, 0), pelvis=(0, 0, 0), chest=(0, 0, 0))
        | hold((-0.46, -0.1, 0.1), -90, 30, -80)
        | Pose(head=(50, -8, 0), free_hand=(0.34, 0.2, 0.12))
    )
    return keyed(
        "ambushed",
        {
            1: READY,
            3: body((0, -0.06, 0), -12, -6, -6) | Pose(head=(0, 18, 0)),
            8: body((0, -0.14, 0.04), -8, 0, -18)
            | hold((-0.42, -0.22, 0.18), -60, 30, -15)
            | reach_out((0.14, 0.12, 0.26), (-0.3, 1, 0), (-0.5, 0, -1), 0.8)
            | Pose(head=(26, -22, 0)),
            14: body((0, -0.15, 0.04), -8, 4, -16) | Pose(head=(44, -14, 0), tremor=0),
            17: body((0, -0.1, 0.15), -4, 0, -28)
            | hold((-0.5, -0.06, 0), -84, 40, -20)
            | reach_out((0.48, 0.04, 0), (1, 0.4, 0), (0, 0, 1), 1)
            | Pose(head=(0, -42, 0), tremor=3),
            23: body((0, -0.11, 0.13), -4, 0, -24) | Pose(head=(0, -34, 6), tremor=2),
            30: body((0, -0.16, 0.06), -4, 0, -10)
            | hold((-0.24, -0.48, 0.04), -64, -14, -10)
            | Pose(travel=0, head=(0, 26, 10), free_hand=(0.12, -0.5, 0.04), poise=0, tremor=0)
            | PLANTED,
            33: Pose(foot_l=Foot(0.21, 0.15, 6, 45, 0.04)),
            37: body((0, -0.45, 0), 0, 0, 2)
            | hold((-0.26, -0.44, 0.06), -72, -2, -20)
            | kneeling
            | Pose(travel=0.3, tumble=(0, 0, 0), head=(0, 10, 6)),
            42: body((0, -0.44, 0), 0, 0, 14) | Pose(tumble=(0, 10, 0), head=(0, 42, 6)),
            46: Pose(hips=(0, -0.5, 0), tumble=(0, 36, 0), chest=(0, 26, 0), head=(10, 20, 0)),
            49: prone | Pose(travel=0.78),
            52: Pose(hips=(0, -0.69, 0), chest=(0, -7, 0), head=(40, -20, 0)),
            55: prone,
            58: prone | kneeling,
        },
    )


def _sneak_attack(victim: Clip) -> Clip:
    driven = hold((0.08, -0.26, 0.36), 6, 16, -20, cant=22)
    keys = {
        1: HOLDING | body((0, -0.13, 0.08), -26, -38, 12),
        4: hold((-0.34, -0.3, 0.04), -20, 24, -14),
        9: body((0, -0.19, 0), -42, -66, 4) | _drawn_back(0.2, 8),
        13: body((0, -0.22, 0), -46, -76, 4) | _drawn_back(0.28, 8),
        14: hold((-0.22, -0.24, -0.08), 13, 9, -20, cant=14),
        16: body((0, -0.24, 0.14), -4, -2, 12) | driven,
        18: body((0, -0.23, 0.18), 0, 6, 13) | hold((0.08, -0.22, 0.4), 6, 20, -20, cant=22),
        25: body((0, -0.21, 0.14), -4, -4, 12) | driven,
        30: body((0, -0.18, 0.1), -40, -66, 10) | _drawn_back(0.24, 8) | CLENCHED,
        34: body((0, -0.18, 0), -36, -58, 8)
        | reach_out((0.02, -0.08, 0.48), (0, 0.3, 1), (0, -1, 0.3), 1),
        42: body((0, -0.24, -0.03), -26, -32, 18)
        | hold((-0.42, -0.36, 0.02), -66, -10, -30)
        | Pose(free_hand=(0.14, -0.3, 0.3), head=(-6, 20, 0)),
        48: body((0, -0.2, -0.02), -24, -24, 15) | Pose(head=(22, 6, 0)),
        58: READY,
    }
    return attacker("sneak_attack", victim, NAPE, 30, keys)


def clips() -> list[Clip]:
    finished, ambushed = _finished(), _ambushed()
    return [_finisher(finished), finished, _sneak_attack(ambushed), ambushed]
