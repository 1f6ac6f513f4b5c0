"""Solves a pose's controls into a frame for every joint."""

import numpy as np
from scipy.spatial.transform import Rotation

from ..skeleton import (
    ANKLE_HEIGHT,
    ARROW_REST,
    BALL_AHEAD,
    FOREARM,
    HEEL_BEHIND,
    JOINTS,
    REST,
    SHIN,
    SIDES,
    THIGH,
    UPPER_ARM,
)
from ..space import Array, Frame, X, Y, Z, across, between, swing, turn, unit
from .pose import Foot, Pose

Skeleton = dict[str, Frame]

# Limbs stop just short of straight, where a knee or elbow would snap.
FULL_REACH = 0.99
STEEPEST_HEEL = 65

_GRIP = JOINTS["grip_r"].local
_LEFT_SHOULDER = REST["chest"].inverse().apply(REST["upper_arm_l"].position)
_HALF_SPAN = _LEFT_SHOULDER[0]
_LONGEST_GRASP = 0.63
_EASY_WRIST = 55


def solve(pose: Pose) -> Skeleton:
    """Every joint's frame, measured from where the clip starts."""
    tumble = turn(*pose["tumble"])
    pelvis, chest, head = (
        tumble @ turn(*angles) for angles in (pose["pelvis"], pose["chest"], pose["head"])
    )
    root = X * pose["sidestep"] + Z * pose["travel"]
    joints = {"root": Frame(root, np.eye(3))}
    joints["hips"] = Frame(joints["root"].apply(REST["hips"].position + pose["hips"]), pelvis)
    _attach(joints, "spine", between(pelvis, chest, 0.5))
    _attach(joints, "chest", chest)
    _attach(joints, "neck", between(chest, head, 0.5))
    _attach(joints, "head", head)

    _arms(joints, pose, tumble)
    _fingers(joints, pose["spread"])
    _archery(joints, pose["string"], pose["arrow"])
    x, _, z = root * pose["carried"]
    for side, foot, tuck in zip(SIDES, (pose["foot_l"], pose["foot_r"]), pose["tuck"], strict=True):
        tucked = joints["hips"].position + tumble @ (np.array(pose["tucked"]) * (SIDES[side], 1, 1))
        placed = Foot(foot[0] + x, foot[1] + z, *foot[2:])
        _leg(joints, side, placed, Frame(tucked, tumble @ turn(pitch=35)), tuck)
    return joints


def _origin(joints: Skeleton, name: str) -> Array:
    return joints[str(JOINTS[name].parent)].apply(JOINTS[name].local.position)


def _attach(joints: Skeleton, name: str, rotation: Array) -> None:
    joints[name] = Frame(_origin(joints, name), rotation)


def _two_bones(span: Array, upper: float, lower: float, bulge: Array) -> tuple[Array, Array]:
    """The directions of two bones that cover `span` with their hinge pushed towards `bulge`."""
    axis = unit(span)
    distance = np.clip(np.linalg.norm(span), 0.12, (upper + lower) * FULL_REACH)
    along = (upper**2 - lower**2 + distance**2) / (2 * distance)
    hinge = axis * along + across(bulge, axis) * np.sqrt(upper**2 - along**2)
    return unit(hinge), unit(axis * distance - hinge)


def _bone(direction: Array, hinge_axis: Array) -> Array:
    return np.column_stack([hinge_axis, -direction, np.cross(hinge_axis, -direction)])


def _arms(joints: Skeleton, pose: Pose, tumble: Array) -> None:
    blade = tumble @ Rotation.from_quat(pose["blade"]).as_matrix()
    grasp, half_span = pose["grasp"], joints["chest"].rotation @ X * _HALF_SPAN
    reach = tumble @ np.array(pose["hand"]) + half_span * grasp
    # A weapon held in both hands can go no farther than the left arm lets it.
    left_reach = reach + blade @ pose["purchase"] - 2 * half_span
    excess = max(float(np.linalg.norm(left_reach)) - _LONGEST_GRASP, 0)
    reach = reach - grasp * unit(left_reach) * excess

    _collarbone(joints, "r", reach)
    hand = blade @ turn(pitch=-pose["cant"]) @ _GRIP.rotation.T
    _holding_arm(joints, "r", reach, hand, tumble @ pose["elbow_r"])
    _attach(joints, "grip_r", blade)

    free, held = tumble @ np.array(pose["free_hand"]), joints["grip_r"].apply(pose["purchase"])
    shoulder = joints["chest"].apply(_LEFT_SHOULDER)
    _collarbone(joints, "l", free + (held - shoulder - free) * grasp)
    reach = free + (held - _origin(joints, "upper_arm_l") - free) * grasp
    elbow = tumble @ pose["elbow_l"]
    _arm(joints, "l", reach, None, elbow)
    if pose["poise"] > 0:
        posed = tumble @ Rotation.from_quat(pose["palm"]).as_matrix() @ _GRIP.rotation.T
        hand = between(joints["hand_l"].rotation, posed, pose["poise"])
        _holding_arm(joints, "l", reach, hand, elbow, grasp=0)
    if grasp > 0:
        # The fist rolls round the hilt until its wrist faces the elbow found above.
        # Leaning towards the back of the blade stops it spinning when the forearm lines up.
        up = across(unit(joints["forearm_l"].position - held) + 0.7 * blade @ Y, blade @ Z)
        fist = np.column_stack([np.cross(up, blade @ Z), up, blade @ Z]) @ _GRIP.rotation.T
        hand = between(joints["hand_l"].rotation, fist, grasp)
        _holding_arm(joints, "l", reach, hand, elbow, grasp)
    _attach(joints, "grip_l", joints["hand_l"].rotation @ _GRIP.rotation)


def _fingers(joints: Skeleton, spread: float) -> None:
    grip = joints["grip_l"].rotation
    _attach(joints, "fingers_l", grip @ turn(roll=72 * spread))
    _attach(joints, "fingertips_l", grip @ turn(roll=130 * spread))
    _attach(joints, "thumb_l", grip @ turn(pitch=-60 * spread))


def _archery(joints: Skeleton, string: float, arrow: float) -> None:
    bow, hand = joints["grip_l"], joints["grip_r"].position
    braced = _origin(joints, "bowstring")
    joints["bowstring"] = Frame(braced + (hand - braced) * string, bow.rotation)
    stowed = joints["chest"].then(JOINTS["arrow"].local)
    aimed = swing(stowed.rotation @ Z, unit(bow.apply(ARROW_REST) - hand)) @ stowed.rotation
    # The hand has it by the tail well before it is turned to the bow.
    tail = stowed.position + (hand - stowed.position) * min(4 * arrow, 1)
    joints["arrow"] = Frame(tail, between(stowed.rotation, aimed, arrow))


def _collarbone(joints: Skeleton, side: str, reach: Array) -> None:
    """It follows the hand forward and up, which also clears the breastplate."""
    chest, out = joints["chest"].rotation, SIDES[side]
    _, up, forward = reach @ chest
    collar = turn(yaw=-out * 28 * forward, roll=out * 15 * max(up + 0.15, 0))
    _attach(joints, f"shoulder_{side}", chest @ collar)


def _holding_arm(
    joints: Skeleton, side: str, reach: Array, hand: Array, elbow: Array, grasp: float = 1
) -> None:
    """Where the wrist would bend too far, the hilt shifts in the fist instead."""
    _arm(joints, side, reach, hand, elbow, grasp)
    straight = joints[f"forearm_{side}"].rotation
    bend = np.degrees(np.arccos(min(hand[:, 1] @ straight[:, 1], 1)))
    if bend > _EASY_WRIST:
        eased = between(hand, straight, 0.7 * (1 - _EASY_WRIST / bend))
        _arm(joints, side, reach, eased, elbow, grasp)


def _arm(
    joints: Skeleton, side: str, reach: Array, hand: Array | None, elbow: Array, grasp: float = 0
) -> None:
    """`reach` ends at the grip of a hand that is given, or at the wrist of one left to hang."""
    chest, out = joints["chest"].rotation, SIDES[side]
    # Swinging the hanging arm's elbow direction along with the arm never flips it.
    hanging = unit((0.55 * out, -0.45, 0.7))
    bulge = chest @ swing(hanging, unit(reach @ chest)) @ unit((0.35 * out, -0.65, -0.68)) + elbow
    if hand is not None:
        reach = reach - grasp * hand @ _GRIP.position
        bulge = bulge + grasp * 0.6 * hand @ Y
    upper, lower = _two_bones(reach, UPPER_ARM, FOREARM, bulge)
    hinge_axis = unit(np.cross(lower, upper))
    if hand is None:
        hand = _bone(lower, hinge_axis)
    _attach(joints, f"upper_arm_{side}", _bone(upper, hinge_axis))
    # The forearm takes all of the hand's twist, so the gauntlet's cuff stays square to the fist.
    _attach(joints, f"forearm_{side}", swing(-hand @ Y, lower) @ hand)
    _attach(joints, f"hand_{side}", hand)


def _ankle(foot: Foot) -> Frame:
    """A foot rocks on its ball when the heel is up, and on its heel when the toes are."""
    pivot = Z * (0 if foot.pitch >= 0 else -BALL_AHEAD - HEEL_BEHIND)
    rotation = turn(foot.yaw, foot.pitch)
    ground = np.array([foot.x, foot.lift, foot.z]) + turn(foot.yaw) @ pivot
    return Frame(ground + rotation @ (Y * ANKLE_HEIGHT - Z * BALL_AHEAD - pivot), rotation)


def _leg(joints: Skeleton, side: str, foot: Foot, tucked: Frame, tuck: float) -> None:
    hip = _origin(joints, f"thigh_{side}")
    # A trailing leg that cannot reach goes up on its toes instead of dragging the foot.
    while foot.pitch < STEEPEST_HEEL:
        raised = foot._replace(pitch=foot.pitch + 0.5)
        gap, raised_gap = (np.linalg.norm(_ankle(f).position - hip) for f in (foot, raised))
        if gap <= (THIGH + SHIN) * (FULL_REACH - 0.01) or raised_gap >= gap:
            break
        foot = raised
    planted = _ankle(foot)
    span = planted.position + (tucked.position - planted.position) * tuck - hip
    sole = between(planted.rotation, tucked.rotation, tuck)

    sideways = sole @ X + 0.6 * joints["hips"].rotation @ X
    upper, lower = _two_bones(span, THIGH, SHIN, np.cross(span, sideways))
    hinge_axis = unit(np.cross(upper, lower))
    _attach(joints, f"thigh_{side}", _bone(upper, hinge_axis))
    _attach(joints, f"shin_{side}", _bone(lower, hinge_axis))
    _attach(joints, f"foot_{side}", sole)
    on_floor = max(0, 1 - foot.lift / 0.12) * (1 - tuck)
    _attach(joints, f"toe_{side}", sole @ turn(pitch=-max(foot.pitch, 0) * on_floor))
