"""Spells for any fighter: the left hand casts, the right keeps its weapon, the feet stay put."""

from ..motion.clip import Clip
from ..motion.gait import loop, plus, wave
from ..motion.keyed import keyed
from ..motion.pose import Pose, hold, reach_out
from ..space import Triple
from .stances import READY, body

_UP, _DOWN, _AHEAD, _BACK, _INWARD = (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1), (-1, 0, 0)
_LOWERED = hold((-0.31, -0.42, 0.1), -52, 14, -10)
_FLUNG_BACK = hold((-0.34, -0.38, -0.16), -92, 4, -10)

# The hand is held out to the side, where a camera behind the shoulder can see what it holds.
_GATHERING = (
    READY
    | body((0, -0.13, -0.03), -8, 12, 7)
    | _LOWERED
    | reach_out((0.18, -0.17, 0.28), (0.15, 0.25, 1), (-0.35, 1, 0), 0.6)
    | Pose(head=(14, 8, 0))
)
_CALLING = (
    READY
    | body((0, -0.05, 0.02), -22, -18, -12, 10)
    | hold((-0.3, -0.46, 0), -66, 4, -10)
    | reach_out((0.15, 0.5, 0.1), (0.1, 1, -0.2), (-0.6, 0.2, 1), 1)
    | Pose(head=(4, -30, 4))
)
_BEAMING = (
    READY
    | body((0, -0.2, 0.02), -36, -52, 10)
    | _FLUNG_BACK
    | reach_out((-0.1, 0.03, 0.49), (0, 1, 0.3), _AHEAD, 1)
    | Pose(head=(-6, 6, 0))
)


def _gather(phase: float) -> Pose:
    swell, circling = wave(phase), wave(phase - 0.25)
    return _GATHERING | Pose(
        hips=plus(_GATHERING["hips"], 0, 0.008 * swell, 0),
        chest=plus(_GATHERING["chest"], 2 * circling, -1.5 * swell, 0),
        free_hand=plus(_GATHERING["free_hand"], 0.018 * circling, 0.022 * swell, 0),
        spread=0.6 + 0.16 * wave(phase - 0.12),
    )


def _call(phase: float) -> Pose:
    strain = wave(phase)
    return _CALLING | Pose(
        hips=plus(_CALLING["hips"], 0, 0.008 * strain, 0),
        chest=plus(_CALLING["chest"], 0, -2 * strain, 1.5 * strain),
        free_hand=plus(_CALLING["free_hand"], 0.015 * wave(phase - 0.25), 0.01 * strain, 0),
        spread=0.88 + 0.12 * wave(phase - 0.1),
        tremor=0.7,
    )


def _beam(phase: float) -> Pose:
    recoil, shudder = wave(2 * phase), wave(7 * phase)
    return _BEAMING | Pose(
        hips=plus(_BEAMING["hips"], 0, 0, -0.008 * wave(2 * phase - 0.2)),
        chest=plus(_BEAMING["chest"], 0.6 * shudder, -1.4 * wave(2 * phase - 0.1), 0),
        free_hand=plus(
            _BEAMING["free_hand"], 0.005 * wave(5 * phase), 0.006 * shudder, -0.012 * recoil
        ),
        spread=0.95 + 0.05 * shudder,
    )


def _pushed(wrist: Triple) -> Pose:
    return reach_out(wrist, (0, 0.8, 0.6), (-0.1, -0.6, 0.8), 1)


def _throw() -> Clip:
    return keyed(
        "cast_throw",
        {
            1: _GATHERING,
            3: body((0.02, -0.12, -0.08), -4, 40, -4, 4)
            | reach_out((0.3, 0.14, 0), (0.3, 1, 0), (-1, 0.3, 0.5), 0.55),
            4: body((0.01, -0.14, -0.04), -18, 32, 0, 4)
            | reach_out((0.26, 0.22, 0.02), (0.1, 1, -0.2), (-0.6, 0.2, 1), 0.55),
            5: body((0, -0.18, 0.03), -30, -4, 10) | Pose(free_hand=(0.12, 0.2, 0.33)),
            6: body((0, -0.2, 0.08), -36, -40, 18) | _pushed((-0.06, 0.08, 0.53)),
            8: body((0, -0.23, 0.11), -40, -60, 25)
            | reach_out((-0.16, -0.06, 0.51), (-0.2, 0, 1), _DOWN, 1)
            | _FLUNG_BACK,
            12: body((0, -0.19, 0.07), -34, -48, 19)
            | Pose(free_hand=(-0.08, -0.16, 0.46), poise=1),
            20: READY,
        },
    )


def _point() -> Clip:
    trailing = Pose(free_hand=(0.36, -0.3, -0.16), poise=0, spread=1)
    return keyed(
        "cast_point",
        {
            1: _GATHERING,
            3: body((-0.02, -0.17, -0.05), -30, -26, 6) | hold((-0.42, -0.16, 0.06), -88, 36, 10),
            5: body((-0.02, -0.13, -0.06), -26, -44, -8)
            | hold((-0.34, 0.22, 0.02), -100, 80, 70)
            | Pose(free_hand=(0.1, -0.12, 0.4)),
            6: body((0, -0.12, -0.02), -8, -24, -8) | hold((-0.26, 0.36, 0.16), -20, 88, 0),
            8: body((0, -0.12, 0.07), 12, 34, 4, -4)
            | hold((-0.03, 0.26, 0.56), 0, 32, -10, cant=20),
            10: body((0, -0.15, 0.09), 16, 46, 7, -6)
            | hold((0, 0.21, 0.59), 2, 24, -10, cant=24)
            | trailing,
            14: body((0, -0.12, 0.06), 12, 38, 3, -4)
            | hold((-0.02, 0.24, 0.56), 0, 30, -10, cant=20)
            | trailing,
            22: READY,
        },
    )


def _slam() -> Clip:
    return keyed(
        "cast_slam",
        {
            1: _CALLING | Pose(free_hand=(0.17, 0.34, 0.18)),
            4: _CALLING
            | body((0, -0.04, -0.02), -14, 2, -19, 12)
            | Pose(spread=0.55, head=(4, -32, 4)),
            5: body((0, -0.1, -0.02), -24, -10, -4, 8) | Pose(free_hand=(0.1, 0.44, 0.26)),
            6: body((0, -0.24, 0), -30, -26, 22) | _pushed((0.03, 0.06, 0.5)) | Pose(spread=0.6),
            7: body((0, -0.37, 0), -32, -38, 44, -8)
            | reach_out((0, -0.42, 0.3), (0, -0.3, 1), _DOWN, 1),
            9: body((0, -0.45, 0), -34, -44, 56, -12)
            | hold((-0.42, -0.2, -0.16), -96, 24, -10)
            | Pose(free_hand=(0, -0.5, 0.18), head=(-8, 26, 0)),
            15: body((0, -0.38, 0), -32, -38, 46, -8)
            | Pose(free_hand=(0.02, -0.47, 0.2), poise=1, spread=1),
            21: body((0, -0.11, 0), -22, -16, 10),
            26: READY,
        },
    )


def _pull() -> Clip:
    def clenched(wrist: Triple) -> Pose:
        return reach_out(wrist, (-0.2, 0.4, 1), (-1, 0.2, -0.2))

    reaching = body((0, -0.21, 0.11), -38, -56, 20) | _pushed((-0.08, 0.1, 0.53))
    return keyed(
        "cast_pull",
        {
            1: _GATHERING,
            3: body((0, -0.14, -0.06), -8, 24, 2)
            | reach_out((0.2, -0.04, 0.16), (0, 1, 0.6), _INWARD, 0.7),
            5: body((0, -0.18, 0.03), -30, -14, 10),
            7: reaching | _FLUNG_BACK,
            10: reaching | body((0, -0.22, 0.13), -40, -60, 23) | Pose(tremor=0),
            13: body((0, -0.24, 0.09), -36, -56, 18)
            | clenched((-0.08, 0.06, 0.5))
            | Pose(tremor=2),
            17: body((0, -0.27, -0.02), -22, -44, 4) | clenched((-0.05, 0.03, 0.46)),
            21: body((0, -0.23, -0.14), -4, 26, -14)
            | reach_out((0.04, -0.14, 0.22), (-0.6, 0.6, 0.5), (-0.5, 0.2, -1))
            | hold((-0.3, -0.36, 0.22), -44, 26, -10)
            | Pose(tremor=1),
            24: body((0, -0.21, -0.15), 0, 36, -17) | Pose(free_hand=(0.07, -0.16, 0.19), tremor=0),
            29: body((0, -0.14, -0.06), -10, 14, -2) | Pose(poise=1),
            36: READY,
        },
    )


def _sweep() -> Clip:
    return keyed(
        "cast_sweep",
        {
            1: _GATHERING,
            3: body((0.01, -0.2, -0.06), -2, 30, 18)
            | reach_out((0.26, -0.42, 0), (0.3, -1, 0.3), (-0.5, 0.2, 1), 0.5),
            5: body((0.02, -0.27, -0.06), -12, 36, 28)
            | reach_out((0.22, -0.42, -0.22), (0.2, -1, -0.4), (-0.4, -0.4, 1), 0.5),
            6: body((0, -0.27, 0), -26, 12, 25) | Pose(free_hand=(0.2, -0.48, 0)),
            7: body((0, -0.22, 0.05), -32, -14, 17)
            | reach_out((0.12, -0.39, 0.33), (0.1, -0.8, 0.6), (-0.3, 0.6, 0.8), 0.6),
            8: body((0, -0.16, 0.08), -36, -34, 8) | reach_out((0.02, -0.12, 0.52), _AHEAD, _UP, 1),
            11: body((0, -0.09, 0.09), -36, -48, -6)
            | reach_out((-0.06, 0.26, 0.44), (0, 0.8, 0.6), (-0.3, 0.6, -0.8), 1)
            | _FLUNG_BACK,
            14: body((0, -0.1, 0.06), -32, -40, -2) | Pose(free_hand=(-0.02, 0.18, 0.42), poise=1),
            22: READY,
        },
    )


def _summon() -> Clip:
    def offered(height: float) -> Pose:
        return reach_out((0.35, height, 0.13), (1, 0.35, 0.3), _UP, 1)

    return keyed(
        "cast_summon",
        {
            1: _GATHERING,
            6: body((0, -0.2, -0.04), -28, -30, 22)
            | reach_out((-0.1, -0.14, 0.26), (-0.8, 0.6, 0.3), _BACK)
            | Pose(head=(-8, 30, 0)),
            9: body((0, -0.19, -0.03), -18, -28, 20)
            | reach_out((-0.06, -0.1, 0.27), (-0.4, 0.8, 0.4), (-0.3, 0.3, -1)),
            12: body((0.02, -0.07, 0), -6, 12, -6, 4) | offered(0.04) | Pose(head=(30, -6, 0)),
            15: body((0.03, -0.05, 0), -4, 20, -10, 6)
            | offered(0.1)
            | _FLUNG_BACK
            | Pose(head=(44, -12, 0)),
            20: body((0.02, -0.07, 0), -8, 12, -5, 4) | offered(0.05) | Pose(head=(36, -8, 0)),
            28: READY,
        },
    )


def clips() -> list[Clip]:
    held = [
        loop("cast_gather", 24, _gather),
        loop("cast_call", 30, _call),
        loop("cast_beam", 20, _beam),
    ]
    return [*held, _throw(), _point(), _slam(), _pull(), _sweep(), _summon()]
