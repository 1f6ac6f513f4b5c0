"""Clips for two bodies, one of which holds the other, and the reaches that lead to them."""

from ...motion.clip import Clip
from . import executions, throttle, throw


def clips() -> list[Clip]:
    return [*throw.clips(), *executions.clips(), *throttle.clips()]
