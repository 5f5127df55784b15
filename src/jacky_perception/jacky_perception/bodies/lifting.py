"""Turns BlazePose's 33 landmarks in the picture into the Kinect's 25 joints in metres."""

import numpy as np

from jacky_perception.bodies.blazepose import POINTS, Landmarks
from jacky_perception.bodies.skeleton import BONES, Body, Joint, State
from jacky_perception.camera.frames import Array, Frame, Lens

VISIBLE = 0.5
UNDER_SKIN = 0.04  # metres from the surface that the camera sees to the joint
WINDOW = 0.05  # metres around a joint in which its depth is sought: single pixels are often holes
LEAST_AGREEING = 0.2  # of that window
SLACK = 0.2  # metres by which a bone may seem longer in depth than the model holds it to be
TORSO_LENGTHS = (0.2, 0.85)  # metres; a face on a poster or a screen has the wrong size for its distance


def _blends() -> Array:
    """Each joint as a weighted sum of landmarks."""
    point = np.eye(POINTS)

    def between(start: Array, end: Array, share: float = 0.5) -> Array:
        return np.asarray(start + share * (end - start))

    hips, shoulders, ears = (between(point[left], point[left + 1]) for left in (23, 11, 7))
    # The Kinect has its shoulders and hips a little lower than BlazePose, its hips closer together, and its wrists
    # further up the arm.
    lower = 0.04 * (hips - shoulders)
    joints = {
        "SPINE_BASE": hips + lower,
        "SPINE_MID": between(hips, shoulders, 0.58),
        "SPINE_SHOULDER": shoulders,
        "NECK": between(shoulders, ears, 0.36),
        "HEAD": ears,
    }
    for side, at in (("LEFT", 0), ("RIGHT", 1)):
        wrist, knuckles = point[15 + at], between(point[17 + at], point[19 + at])
        plain = {"ELBOW": 13, "THUMB": 21, "KNEE": 25, "ANKLE": 27, "FOOT": 31}
        joints |= {f"{name}_{side}": point[index + at] for name, index in plain.items()}
        joints[f"SHOULDER_{side}"] = point[11 + at] + lower
        joints[f"HIP_{side}"] = between(hips, point[23 + at], 0.8) + lower
        joints[f"WRIST_{side}"] = between(wrist, point[13 + at], 0.1)
        joints[f"HAND_{side}"] = between(wrist, knuckles, 0.72)
        joints[f"HAND_TIP_{side}"] = between(wrist, knuckles, 1.68)
    return np.array([joints[joint.name] for joint in Joint])


_BLENDS = _blends()
_SHARES = np.abs(_BLENDS) / np.abs(_BLENDS).sum(axis=1, keepdims=True)


def lift(marks: Landmarks, frame: Frame, surface: float | None) -> Body | None:
    """`surface` is the depth of the person's front in metres; None if the frame has no depth for them."""
    pixels, shape = _BLENDS @ marks.pixels, _BLENDS @ marks.shape
    inside = ((pixels >= 0) & (pixels < (frame.lens.width, frame.lens.height))).all(axis=1)
    tracked = inside & (_SHARES @ marks.visibility > VISIBLE)
    if surface is None:
        # The model overstates how far limbs reach towards the camera.
        depths = _distance_by_size(pixels, shape, frame.lens) + 0.5 * (shape[:, 2] - shape[Joint.SPINE_MID, 2])
        tracked &= frame.depth is None
    else:
        depths, agrees = _measured(pixels, shape, tracked, frame, surface)
        tracked &= agrees
    joints = frame.lens.points(pixels, depths)
    if (
        not TORSO_LENGTHS[0]
        < np.linalg.norm(joints[Joint.SPINE_SHOULDER] - joints[Joint.SPINE_BASE])
        < TORSO_LENGTHS[1]
    ):
        return None
    states = np.select([tracked, inside], [State.TRACKED, State.INFERRED], State.MISSING).astype(np.uint8)
    return Body(joints, states, depth_measured=surface is not None)


def _distance_by_size(pixels: Array, shape: Array, lens: Lens) -> float:
    return float(lens.fx * np.sqrt(shape[:, :2].var(axis=0).sum() / pixels.var(axis=0).sum()))


def _measured(pixels: Array, shape: Array, seen: Array, frame: Frame, surface: float) -> tuple[Array, Array]:
    """From the spine outwards, a joint takes the depth that its bone can reach, or else the model's guess."""
    assert frame.depth is not None
    depths, agrees = np.full(len(Joint), surface), np.zeros(len(Joint), bool)
    radius = max(2, round(WINDOW * frame.lens.fx / surface))
    for inner, outer in ((Joint.SPINE_MID, Joint.SPINE_MID), *BONES):
        bone = shape[outer] - shape[inner]
        depths[outer] = depths[inner] + 0.5 * bone[2]
        if seen[outer]:
            u, v = pixels[outer].astype(int)
            window = frame.depth[max(v - radius, 0) : v + radius + 1, max(u - radius, 0) : u + radius + 1] / 1000
            fitting = np.sort(window[(window > 0) & (abs(window - depths[inner]) < np.linalg.norm(bone) + SLACK)])
            if len(fitting) >= LEAST_AGREEING * window.size:
                # The nearer part, because what shows beside a thin limb lies behind it.
                depths[outer], agrees[outer] = fitting[len(fitting) // 4], True
    return depths + UNDER_SKIN, agrees
