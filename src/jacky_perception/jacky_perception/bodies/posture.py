"""Standing, sitting or lying, from tracked joints alone."""

import numpy as np

from jacky_perception.bodies.skeleton import Body, Joint, Mount
from jacky_perception.camera.frames import Array

UPRIGHT_TORSO = 0.5  # the sine of its slope
UPRIGHT_THIGH = 0.7
SEATED_HIPS = 0.65  # metres above the floor, at most
STANDING_HIPS = 0.8  # at least

_THIGHS = ((Joint.KNEE_LEFT, Joint.HIP_LEFT), (Joint.KNEE_RIGHT, Joint.HIP_RIGHT))


def posture(body: Body, mount: Mount) -> str:
    """Empty if the joints do not tell."""
    if not body.tracks(Joint.SPINE_BASE, Joint.SPINE_SHOULDER):
        return ""
    joints = mount.levelled(body.joints)
    thighs = [_rise(joints[hip] - joints[knee]) for knee, hip in _THIGHS if body.tracks(knee, hip)]
    if thighs and max(thighs) > UPRIGHT_THIGH:
        return "standing"  # also when bending over
    if _rise(joints[Joint.SPINE_SHOULDER] - joints[Joint.SPINE_BASE]) < UPRIGHT_TORSO:
        return "lying"
    if thighs:
        return "sitting"
    hips = joints[Joint.SPINE_BASE, 2]
    if not mount.height or not body.depth_measured or SEATED_HIPS < hips < STANDING_HIPS:
        return ""
    return "sitting" if hips <= SEATED_HIPS else "standing"


def _rise(bone: Array) -> float:
    return float(bone[2] / (np.linalg.norm(bone) + 1e-9))
