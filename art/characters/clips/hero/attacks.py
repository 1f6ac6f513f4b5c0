"""The hero's cuts. In each the hips turn first, then the chest, then the arm, then the blade."""

from ...motion.clip import Clip
from ...motion.keyed import Step, keyed
from ...motion.pose import Cut, Pose, hold
from ..stances import LEFT, READY, RIGHT, ahead, body

FOREHAND = Cut(tilt=64)
BACKHAND = Cut(tilt=-106)
OVERHEAD = Cut(tilt=8)
LEVEL = Cut(tilt=88)

# Each link of the chain starts in the pose where the one before comes to rest.
AFTER_FOREHAND = (
    body((0.03, -0.17, 0.02), 26, 68, 19)
    | FOREHAND.at(-88, -90, 0.54)
    | Pose(free_hand=(0.05, -0.32, -0.32))
)
AFTER_BACKHAND = (
    body((-0.02, -0.15, 0.02), -34, -54, 4)
    | BACKHAND.at(-104, -96, 0.58)
    | Pose(free_hand=(0.28, -0.26, 0.22))
)


def _slash_1() -> Clip:
    return keyed(
        "slash_1",
        {
            1: READY,
            4: body((-0.05, -0.11, -0.04), -36, -56, -2, 4)
            | hold((-0.42, 0.08, -0.1), -118, 42, 40)
            | Pose(travel=0.03, free_hand=(-0.02, -0.14, 0.44)),
            6: body((-0.03, -0.12, -0.03), -26, -66, 2)
            | FOREHAND.at(116, 166, 0.46, (0, 0.02, 0))
            | Pose(travel=0.14),
            7: body((-0.01, -0.15, 0), -6, -44, 7)
            | FOREHAND.at(92, 138, 0.52)
            | Pose(free_hand=(0.16, -0.16, 0.4)),
            8: body((0, -0.18, 0), 12, -10, 12) | FOREHAND.at(48, 82, 0.58),
            9: body((0.02, -0.2, 0.02), 22, 24, 16)
            | FOREHAND.at(-4, 12, 0.62)
            | Pose(travel=0.42, free_hand=(0.32, -0.28, -0.08)),
            10: body((0.03, -0.2, 0.03), 27, 50, 18) | FOREHAND.at(-50, -46, 0.61),
            11: body((0.03, -0.2, 0.03), 31, 70, 22)
            | FOREHAND.at(-84, -86, 0.58)
            | Pose(travel=0.49),
            12: body((0.04, -0.19, 0.03), 32, 78, 23)
            | FOREHAND.at(-98, -104, 0.56)
            | Pose(travel=0.5, free_hand=(0, -0.28, -0.38)),
            15: AFTER_FOREHAND,
            18: body((0.01, -0.12, 0), 2, 24, 11) | hold((0.16, -0.4, 0.34), 36, -4, 30),
            22: READY,
        },
        [Step("l", 4, 9, ahead(LEFT, 0.5)), Step("r", 10, 15, ahead(RIGHT, 0.5), 0.05)],
    )


def _slash_2() -> Clip:
    return keyed(
        "slash_2",
        {
            1: READY | AFTER_FOREHAND,
            # The edge turns over through the whole wind-up, or the forearm would spin.
            2: hold((0.46, -0.23, 0.04), 98, -17, 48),
            3: body((0.04, -0.19, -0.02), 29, 76, 19) | hold((0.44, -0.22, 0.06), 108, -12, 14),
            4: hold((0.44, -0.18, 0.04), 128, -10, -14),
            5: body((0.04, -0.17, -0.03), 26, 80, 13)
            | hold((0.44, -0.13, 0.03), 147, -9, -46)
            | Pose(travel=0.07),
            6: body((0.03, -0.17, -0.02), 16, 78, 13)
            | BACKHAND.at(86, 154, 0.45)
            | Pose(travel=0.14),
            7: body((0.02, -0.18, 0), 0, 58, 14)
            | BACKHAND.at(68, 128, 0.49)
            | Pose(free_hand=(0.12, -0.36, -0.24)),
            8: body((0, -0.2, 0), -16, 28, 14) | BACKHAND.at(32, 76, 0.56),
            9: body((-0.01, -0.2, 0.02), -28, -6, 13)
            | BACKHAND.at(-12, 8, 0.62)
            | Pose(travel=0.42),
            10: body((-0.02, -0.19, 0.03), -35, -36, 11) | BACKHAND.at(-60, -48, 0.62),
            11: body((-0.02, -0.18, 0.03), -38, -56, 4)
            | BACKHAND.at(-96, -90, 0.61)
            | Pose(travel=0.49),
            12: body((-0.03, -0.17, 0.03), -38, -64, 1)
            | BACKHAND.at(-114, -112, 0.6)
            | Pose(travel=0.5, free_hand=(0.36, -0.18, 0.24)),
            15: AFTER_BACKHAND,
            18: body((-0.01, -0.11, 0), -27, -32, 7) | hold((-0.42, -0.3, 0.1), -70, 18, -50),
            22: READY,
        },
        [Step("l", 4, 9, ahead(LEFT, 0.5)), Step("r", 10, 15, ahead(RIGHT, 0.5), 0.05)],
    )


def _slash_3() -> Clip:
    inward = (0.1, 0, 0)
    return keyed(
        "slash_3",
        {
            1: READY | AFTER_BACKHAND,
            4: body((0, -0.22, -0.02), -34, -48, 8)
            | hold((-0.44, 0.24, -0.04), -70, 62, -55)
            | Pose(travel=0.05),
            8: body((0, 0.06, 0), -26, -36, -14)
            | OVERHEAD.at(98, 172, 0.52, (-0.08, 0, 0))
            | Pose(travel=0.28, free_hand=(0.12, 0.08, 0.46)),
            11: body((0, 0.14, 0), -14, -32, -20) | OVERHEAD.at(108, 196, 0.52, (-0.08, 0, 0)),
            12: body((0, 0.08, 0), -4, -18, -8)
            | OVERHEAD.at(92, 150, 0.56)
            | Pose(free_hand=(0.22, 0, 0.4)),
            13: body((0, -0.04, 0), 4, 0, 8) | OVERHEAD.at(60, 88, 0.6),
            14: body((0, -0.18, 0.02), 10, 16, 24)
            | OVERHEAD.at(14, 24, 0.62, inward)
            | Pose(travel=0.84),
            15: body((0, -0.3, 0.04), 12, 24, 38)
            | OVERHEAD.at(-22, -12, 0.6, inward)
            | Pose(free_hand=(0.3, -0.18, -0.3)),
            17: body((0, -0.36, 0.05), 12, 28, 45)
            | OVERHEAD.at(-38, -19, 0.58, inward)
            | Pose(travel=0.9, free_hand=(0.3, -0.04, -0.4)),
            22: body((0, -0.32, 0.04), 10, 24, 40)
            | OVERHEAD.at(-39, -19, 0.57, inward)
            | Pose(free_hand=(0.3, -0.16, -0.32)),
            27: body((0, -0.15, 0.01), -8, 2, 17) | hold((-0.1, -0.44, 0.3), -18, 6, 0),
            32: READY,
        },
        [
            Step("l", 4, 14, ahead(LEFT, 0.9), 0.42),
            Step("r", 6, 15, ahead(RIGHT, 0.62), 0.28),
            Step("r", 23, 29, ahead(RIGHT, 0.9), 0.06),
        ],
    )


def _heavy() -> Clip:
    """A cut so hard that it carries him right round on the ball of his left foot."""
    pivot = ahead(LEFT, 0.3)._replace(x=0.06)
    return keyed(
        "heavy",
        {
            1: READY,
            6: body((-0.07, -0.2, -0.07), -44, -78, 12)
            | LEVEL.at(128, 168, 0.52)
            | Pose(travel=0, free_hand=(-0.14, -0.16, 0.4)),
            11: body((-0.08, -0.26, -0.08), -50, -96, 16)
            | LEVEL.at(150, 205, 0.52)
            | Pose(travel=0.08),
            13: body((-0.04, -0.25, -0.02), -28, -84, 14)
            | LEVEL.at(135, 190, 0.53)
            | Pose(tumble=(0, 0, 0), free_hand=(-0.04, -0.14, 0.44)),
            14: body((-0.02, -0.23, 0), -10, -54, 12)
            | LEVEL.at(104, 148, 0.57)
            | Pose(tumble=(6, 0, 0), tuck=(0, 0)),
            15: body((0, -0.2, 0.03), 0, -26, 10)
            | LEVEL.at(74, 100, 0.61)
            | Pose(tumble=(26, 0, 0), travel=0.36),
            16: body((0.02, -0.17, 0.04), 4, -8, 8)
            | LEVEL.at(56, 70, 0.62)
            | Pose(tumble=(66, 0, 0), free_hand=(0.48, -0.1, -0.05)),
            18: Pose(tumble=(166, 0, 0), tuck=(0, 1), tucked=(0.3, -0.55, -0.1), travel=0.5),
            20: body((0.03, -0.14, 0.02), 0, 4, 8)
            | LEVEL.at(48, 56, 0.62)
            | Pose(tumble=(258, 0, 0), tuck=(0, 1)),
            23: body((0, -0.24, 0), -8, 8, 18)
            | LEVEL.at(38, 42, 0.62, (0, -0.08, 0))
            | Pose(tumble=(345, 0, 0), tuck=(0, 0), travel=0.6),
            25: body((0, -0.28, 0), -8, 12, 24)
            | LEVEL.at(30, 32, 0.58, (0, -0.16, 0))
            | Pose(tumble=(360, 0, 0), free_hand=(0.42, -0.16, -0.2)),
            28: body((0, -0.25, 0), -10, 8, 21) | LEVEL.at(32, 34, 0.54, (0, -0.2, 0)),
            36: READY,
        },
        [
            Step("l", 9, 14, pivot),
            Step("l", 14, 23, pivot._replace(yaw=350), 0),
            Step("l", 24, 29, ahead(LEFT, 0.6)._replace(yaw=LEFT.yaw + 360), 0.07),
            Step("r", 14, 23, ahead(RIGHT, 0.6)._replace(yaw=RIGHT.yaw + 360), 0.12),
        ],
    )


def clips() -> list[Clip]:
    return [_slash_1(), _slash_2(), _slash_3(), _heavy()]
