"""Being knocked off one's feet, juggled, and getting up. The clips meet in two shared poses."""

from ..motion.clip import Clip
from ..motion.keyed import keyed
from ..motion.pose import Foot, Pose, hold
from .stances import LEFT, READY, RIGHT, body, lifted

_LEGS_OUT = Pose(foot_l=Foot(0.26, 0.9, 24, -60), foot_r=Foot(-0.28, 0.8, -26, -44))
_ARMS_OUT = hold((-0.52, -0.2, -0.015), -90, 20, -80) | Pose(free_hand=(0.47, 0.1, -0.11))
_ARMS_UP = hold((-0.42, -0.14, 0.3), -58, 24, -30) | Pose(free_hand=(0.32, -0.04, 0.34))
_FLAT = Pose(hips=(0, -0.75, 0), tumble=(0, -88, 0), pelvis=(0, 0, 0), chest=(0, 2, 0))
LYING = _FLAT | _ARMS_OUT | _LEGS_OUT | Pose(head=(24, 10, 0), carried=1)
FLOATING = (
    LYING
    | hold((-0.54, -0.14, 0.04), -78, 14)
    | Pose(
        hips=(0, 0, 0),
        tumble=(0, -84, 0),
        pelvis=(8, 4, 0),
        chest=(-6, -12, 0),
        head=(0, -26, 0),
        free_hand=(0.46, 0.06, 0.1),
        foot_l=Foot(0.2, 0.78, 14, -30, 0.82),
        foot_r=Foot(-0.22, 0.66, -16, -10, 0.5),
    )
)


def legs_up(left: float, right: float) -> Pose:
    return Pose(foot_l=Foot(0.26, 0.9, 24, -60, left), foot_r=Foot(-0.28, 0.8, -26, -44, right))


def thud(frame: int) -> dict[int, Pose]:
    """The back lands on `frame` and bounces once; the limbs come down after it."""
    return {
        frame: _FLAT | _ARMS_UP | legs_up(0.5, 0.36) | Pose(head=(0, 26, 0)),
        frame + 3: _ARMS_OUT
        | legs_up(0.42, 0.44)
        | Pose(hips=(0, -0.66, 0), chest=(0, 10, 0), head=(6, 6, 0)),
        frame + 7: _FLAT
        | legs_up(0, 0.12)
        | hold((-0.52, -0.2, 0.01), -84, 20, -70)
        | Pose(head=(12, 18, 0), free_hand=(0.47, 0.1, -0.04)),
        frame + 10: _ARMS_OUT | _LEGS_OUT,
        frame + 17: LYING,
    }


def _knockdown() -> Clip:
    keys = {
        1: READY | Pose(carried=1),
        3: body((0, -0.04, -0.04), -10, -10, -10)
        | hold((-0.32, -0.2, 0.36), -40, 40, -10)
        | Pose(
            travel=-0.3,
            tumble=(0, -14, 0),
            head=(0, 22, 0),
            free_hand=(0.22, -0.14, 0.4),
            foot_l=lifted(LEFT, 0, 0.26, 0.06, -20),
            foot_r=lifted(RIGHT, 0, 0.28, 0.02),
        ),
        8: Pose(hips=(0, -0.08, 0), tumble=(0, -56, 0), chest=(0, -10, 0), head=(0, -16, 0))
        | legs_up(0.62, 0.36),
        **thud(13),
        40: LYING,
    }
    keys[13] |= Pose(travel=-1.36)
    keys[20] |= Pose(travel=-1.6)
    return keyed("knockdown", keys)


def _launched() -> Clip:
    return keyed(
        "launched",
        {
            1: READY,
            3: body((0, 0.04, 0.04), -8, -8, -22)
            | hold((-0.34, -0.44, 0.14), -50, -4, -10)
            | Pose(
                tumble=(0, -10, 0),
                head=(0, -44, 0),
                free_hand=(0.26, -0.42, 0.12),
                foot_l=lifted(LEFT, 0, 0, 0.06, 50),
                foot_r=lifted(RIGHT, 0.06, 0, 0.04, 60),
            ),
            9: Pose(
                hips=(0, 0.08, 0),
                tumble=(0, -54, 0),
                chest=(-8, -24, 0),
                foot_l=Foot(0.2, 0.68, 12, 0, 0.5),
                foot_r=Foot(-0.22, 0.44, -16, 30, 0.2),
            ),
            15: FLOATING | _ARMS_UP | legs_up(0.94, 0.62) | Pose(tumble=(0, -90, 0)),
            20: FLOATING,
        },
    )


def _air_pain() -> Clip:
    return keyed(
        "air_pain",
        {
            1: FLOATING,
            3: _ARMS_UP
            | legs_up(1.1, 0.92)
            | Pose(hips=(0, -0.08, 0), chest=(10, 26, 0), head=(0, 44, 0)),
            7: Pose(hips=(0, 0.04, 0), chest=(-10, -18, 0), head=(-10, -20, 0)),
            12: FLOATING,
        },
    )


def wall_bounce() -> Clip:
    """His back meets a wall 0.45 m behind the root, sticks, and is thrown off it."""
    splayed = (
        body((0, 0.1, -0.24), 0, 0, 0)
        | hold((-0.5, 0.1, 0), -74, 44, -20)
        | Pose(
            tumble=(0, 0, 0),
            head=(14, -6, 0),
            free_hand=(0.48, 0.2, -0.1),
            foot_l=Foot(0.34, -0.04, 26, 40, 0.2),
            foot_r=Foot(-0.34, -0.1, -26, 50, 0.14),
        )
    )
    return keyed(
        "wall_bounce",
        {
            1: splayed | _ARMS_UP | legs_up(0.5, 0.36) | body((0, 0.06, -0.16), 0, 0, 22),
            3: splayed,
            5: splayed | Pose(head=(20, 4, 0)),
            9: body((0, 0.1, 0.02), 6, 10, 30)
            | hold((-0.46, -0.18, -0.08), -72, 16, -20)
            | Pose(
                tumble=(0, -8, 0),
                head=(0, 52, 0),
                free_hand=(0.4, -0.2, -0.14),
                foot_l=Foot(0.24, 0.1, 14, 50, 0.26),
                foot_r=Foot(-0.24, -0.1, -16, 60, 0.2),
            ),
            15: Pose(hips=(0, 0.08, 0.14), tumble=(0, -46, 0), head=(0, 20, 0)) | legs_up(0.6, 0.4),
            22: FLOATING,
        },
    )


def _crash() -> Clip:
    return keyed("crash", {1: FLOATING, **thud(4), 26: LYING})


def _get_up() -> Clip:
    """He sits up, draws his feet in, and pushes off the floor with his left hand."""
    return keyed(
        "get_up",
        {
            1: LYING,
            2: legs_up(0.02, 0.02),
            7: hold((-0.46, -0.16, 0.22), -56, 12, -10)
            | Pose(
                hips=(0, -0.76, 0),
                tumble=(0, -44, 0),
                chest=(14, 26, -8),
                head=(0, 44, 0),
                free_hand=(0.2, -0.28, -0.36),
                foot_l=Foot(0.24, 0.66, 14, 0, 0.06),
                foot_r=Foot(-0.3, 0.6, -26, -10, 0.04),
            ),
            12: body((0.06, -0.68, -0.1), -4, 16, 22, -20)
            | hold((-0.38, -0.1, 0.36), -42, 22, -10)
            | Pose(
                tumble=(0, -10, 0),
                free_hand=(0.2, -0.5, -0.06),
                foot_l=lifted(LEFT, 0, 0.1, 0.02, 0),
                foot_r=lifted(RIGHT, -0.06, 0.24, 0.06, 10),
            ),
            17: body((0.03, -0.5, -0.08), -14, 0, 50, -8)
            | Pose(
                tumble=(0, 0, 0),
                free_hand=(0.14, -0.48, 0.08),
                foot_l=LEFT,
                foot_r=RIGHT._replace(pitch=25),
            ),
            24: body((0, -0.17, -0.02), -20, -12, 22) | hold((-0.24, -0.4, 0.2), -42, 14, -10),
            30: READY,
        },
    )


def clips() -> list[Clip]:
    return [_knockdown(), _launched(), _air_pain(), _crash(), _get_up()]
