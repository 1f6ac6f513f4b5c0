"""Flinches, death and victory. A blow snaps the body at once; only the recovery eases."""

from ..motion.clip import Clip
from ..motion.keyed import Step, keyed
from ..motion.pose import Foot, Pose, hold
from .stances import LEFT, READY, RIGHT, ahead, body


def _pain() -> Clip:
    return keyed(
        "pain",
        {
            1: READY,
            2: body((0, -0.09, -0.08), -24, -24, -14, 4) | Pose(head=(-4, 16, 0)),
            4: body((0, -0.13, -0.13), -26, -30, -20, 6)
            | hold((-0.34, -0.3, 0.2), -54, 44, -12)
            | Pose(head=(-14, -16, 6), free_hand=(0.3, -0.22, 0.24)),
            8: body((0, -0.13, -0.05), -22, -16, 11),
            12: READY,
        },
    )


def _pain_head() -> Clip:
    return keyed(
        "pain_head",
        {
            1: READY,
            2: body((0, -0.07, -0.03), -20, -18, -10) | Pose(head=(-22, -34, 10)),
            4: body((0, -0.09, -0.08), -24, -32, -24, 8)
            | hold((-0.36, -0.36, 0.1), -58, 32, -15)
            | Pose(head=(-44, -42, 14), free_hand=(-0.04, 0.1, 0.32)),
            8: body((0, -0.12, -0.03), -22, -18, 6)
            | Pose(head=(-8, 16, -4), free_hand=(0.02, -0.12, 0.3)),
            12: READY,
        },
    )


def _pain_legs() -> Clip:
    return keyed(
        "pain_legs",
        {
            1: READY,
            2: body((-0.03, -0.17, -0.08), -12, -8, 20, -5),
            4: body((-0.05, -0.3, -0.12), -4, 2, 38, -12)
            | hold((-0.34, -0.3, 0.08), -56, 22, -15)
            | Pose(head=(6, 32, -6), free_hand=(0.02, -0.44, 0.08)),
            7: body((-0.03, -0.25, -0.08), -10, -4, 28, -6),
            12: READY,
        },
        [Step("l", 1, 7, LEFT, 0.13)],
    )


def _pain_side(name: str, away: int) -> Clip:
    """`away` is the way that he reels along X."""
    return keyed(
        name,
        {
            1: READY,
            2: body((0.05 * away, -0.09, 0), -20, -12 + 12 * away, 2, -14 * away)
            | Pose(head=(0, 4, 12 * away)),
            4: body((0.12 * away, -0.15, -0.02), -20 + 8 * away, -12 + 26 * away, 4, -24 * away)
            | hold((-0.32 + 0.08 * away, -0.32, 0.24), -46 + 14 * away, 40, -12)
            | Pose(head=(34 * away, 6, -30 * away), free_hand=(0.3 + 0.08 * away, -0.24, 0.16)),
            8: body((0.05 * away, -0.13, 0), -20, -12 + 6 * away, 10, -4 * away),
            12: READY,
        },
    )


def _pain_back() -> Clip:
    return keyed(
        "pain_back",
        {
            1: READY,
            2: body((0, -0.08, 0.1), -16, -8, -10) | Pose(head=(0, -28, 0)),
            4: body((0, -0.14, 0.16), -12, -4, 14)
            | hold((-0.38, -0.32, -0.1), -62, 18, -15)
            | Pose(head=(0, -24, 0), free_hand=(0.32, -0.26, -0.24)),
            7: body((0, -0.17, 0.08), -16, -8, 28) | Pose(head=(0, 26, 0)),
            12: READY,
        },
    )


def _high_pain_head() -> Clip:
    """His head is snapped round, and he totters back clutching it."""
    return keyed(
        "high_pain_head",
        {
            1: READY,
            2: body((0, -0.05, -0.02), -20, -20, -16) | Pose(travel=-0.08, head=(-24, -44, 10)),
            6: body((0, -0.06, 0.04), -30, -44, -36, 10)
            | hold((-0.5, -0.06, 0.02), -88, 48, -20)
            | Pose(travel=-0.38, head=(-56, -54, 16), free_hand=(0.26, 0.2, 0.3)),
            12: body((-0.04, -0.15, 0), -22, -30, -12, 8)
            | hold((-0.46, -0.34, -0.04), -84, 4, -20)
            | Pose(travel=-0.7, head=(-26, -10, 12), free_hand=(-0.1, 0.14, 0.3)),
            18: body((0.03, -0.26, -0.06), -14, -10, 30, -6)
            | Pose(travel=-0.9, head=(14, 42, -8), free_hand=(-0.1, -0.02, 0.32)),
            23: body((0, -0.22, -0.04), -18, -14, 26)
            | hold((-0.3, -0.44, 0.12), -52, 0, -10)
            | Pose(head=(-20, 30, 6), free_hand=(-0.06, -0.06, 0.32)),
            27: Pose(head=(12, 12, -4)),
            32: READY,
        },
        [
            Step("r", 1, 7, ahead(RIGHT, -0.48)),
            Step("l", 4, 13, ahead(LEFT, -0.9), 0.15),
            Step("r", 12, 18, ahead(RIGHT, -0.9)),
        ],
    )


def _high_pain() -> Clip:
    return keyed(
        "high_pain",
        {
            1: READY,
            2: body((0, -0.08, -0.04), -18, -16, -18) | Pose(travel=-0.09, head=(0, 18, 0)),
            5: body((0, -0.09, 0), -12, -24, -34, 6)
            | hold((-0.44, -0.04, 0.22), -66, 62, -15)
            | Pose(travel=-0.34, head=(-12, -38, 6), free_hand=(0.36, 0.08, 0.28)),
            10: body((0.03, -0.14, 0), 4, 10, -16, -6)
            | hold((-0.5, -0.2, 0.06), -78, 34, -25)
            | Pose(travel=-0.62, free_hand=(0.46, -0.08, 0)),
            15: body((0, -0.28, -0.06), -16, -10, 30) | Pose(travel=-0.8, head=(0, 30, 0)),
            19: body((0, -0.27, -0.05), -20, -14, 34)
            | hold((-0.28, -0.44, 0.12), -48, -2, -10)
            | Pose(head=(0, 24, 0), free_hand=(0.06, -0.42, 0.12)),
            28: READY,
        },
        [
            Step("r", 1, 6, ahead(RIGHT, -0.42)),
            Step("l", 3, 11, ahead(LEFT, -0.8), 0.14),
            Step("r", 10, 15, ahead(RIGHT, -0.8)),
        ],
    )


def _death() -> Clip:
    """He reels, his knees give, and he lands flat on his back with his arms flung out."""
    flat = Pose(pelvis=(0, 0, 0), chest=(0, 2, 0), tumble=(0, -88, 0), hips=(0, -0.75, 0))
    sprawled = hold((-0.52, -0.2, -0.015), -90, 20, -80) | Pose(free_hand=(0.47, 0.1, -0.11))
    return keyed(
        "death",
        {
            1: READY,
            2: body((0, -0.07, -0.04), -18, -18, -16) | Pose(head=(0, 16, 0)),
            5: body((0, -0.06, 0), -14, -24, -30, 6)
            | hold((-0.42, -0.1, 0.2), -66, 52, -10)
            | Pose(travel=-0.15, head=(-14, -40, 8), free_hand=(0.36, 0.02, 0.26)),
            11: body((0, -0.17, 0), -10, -8, -4, -6)
            | Pose(travel=-0.34, tumble=(0, 0, 0), head=(6, 10, -12)),
            16: body((0, -0.34, 0), -6, 4, 24, -6)
            | hold((-0.3, -0.42, 0.14), -56, 6, -15)
            | Pose(
                travel=-0.46, tumble=(0, -14, 0), head=(8, 44, -8), free_hand=(0.16, -0.44, 0.14)
            ),
            20: Pose(travel=-0.64, hips=(0, -0.7, 0), tumble=(0, -44, 0), chest=(0, 24, 0)),
            23: flat
            | hold((-0.42, -0.16, 0.26), -58, 24, 0)
            | Pose(travel=-0.76, head=(0, 24, 0), free_hand=(0.32, -0.04, 0.32)),
            26: sprawled
            | Pose(hips=(0, -0.7, 0), tumble=(0, -85, 0), chest=(0, 8, 0), head=(8, 4, 0)),
            29: flat
            | hold((-0.52, -0.2, 0.01), -84, 20, -70)
            | Pose(travel=-0.8, head=(20, 16, 0), free_hand=(0.47, 0.1, -0.06)),
            32: sprawled,
            38: flat | Pose(head=(48, 8, 0)),
            45: flat | sprawled,
        },
        [
            Step("r", 1, 6, ahead(RIGHT, -0.26)),
            Step("l", 6, 12, ahead(LEFT, -0.2), 0.05),
            Step("l", 19, 29, Foot(0.26, 0.16, 24, -68), 0.2),
            Step("r", 21, 33, Foot(-0.3, 0.02, -30, -50), 0.12),
        ],
    )


def _victory() -> Clip:
    on_hip = Pose(free_hand=(0.1, -0.34, 0.04))
    return keyed(
        "victory",
        {
            1: READY,
            9: body((0, -0.2, 0), -24, -26, 20)
            | hold((-0.16, -0.34, 0.22), -14, 40, 0)
            | Pose(head=(0, 22, 0)),
            13: body((0, -0.1, 0), -14, -8, 4) | hold((-0.16, 0.1, 0.4), -10, 76, 0),
            17: body((0, -0.025, 0.02), -6, 12, -13, -9)
            | hold((-0.2, 0.57, 0.16), -20, 86, 0)
            | on_hip
            | Pose(head=(-12, -26, 0)),
            23: body((0, -0.055, 0.02), -8, 9, -8, -6)
            | hold((-0.22, 0.52, 0.18), -24, 82, 0)
            | Pose(head=(-12, -20, 0)),
            36: body((0, -0.04, 0.02), -8, 10, -11, -7)
            | hold((-0.22, 0.55, 0.17), -24, 85, 0)
            | Pose(head=(-10, -22, 0)),
            50: body((0, -0.05, 0.02), -8, 9, -9, -6)
            | hold((-0.22, 0.53, 0.18), -24, 83, 0)
            | on_hip
            | Pose(head=(-6, -14, 0)),
        },
    )


def hurt() -> list[Clip]:
    return [
        _pain(),
        _pain_head(),
        _pain_legs(),
        _pain_side("pain_left", -1),
        _pain_side("pain_right", 1),
        _pain_back(),
        _high_pain(),
        _high_pain_head(),
        _death(),
    ]


def clips() -> list[Clip]:
    return [*hurt(), _victory()]
