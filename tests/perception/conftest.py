import sys
from pathlib import Path

import numpy as np
import pytest

from jacky_common import models
from jacky_perception.bodies.blazepose import BlazePose
from jacky_perception.bodies.skeleton import Body, Joint, State
from jacky_perception.settings import POSE_MODEL

STAND_IN = Path(__file__).with_name("stand_in")

_SPINE = {"SPINE_BASE": -0.1, "SPINE_MID": 0.2, "SPINE_SHOULDER": 0.4, "NECK": 0.5, "HEAD": 0.65}
_LIMBS = {"SHOULDER": 0.4, "ELBOW": 0.12, "WRIST": -0.12, "HAND": -0.2, "HAND_TIP": -0.26, "THUMB": -0.2}
_LIMBS |= {"HIP": -0.1, "KNEE": -0.52, "ANKLE": -0.92, "FOOT": -0.97}


@pytest.fixture(scope="session")
def pose():
    return BlazePose(models.locate(POSE_MODEL))


@pytest.fixture
def person():
    """`person(forward, left, HAND_RIGHT=(0, -0.4, 0.8))` faces a camera 1 m high; joints are given from their place."""

    def make(forward=2.0, left=0.0, inferred=(), **moved):
        joints = {name: (0, 0, up) for name, up in _SPINE.items()}
        for side, y in (("LEFT", -0.18), ("RIGHT", 0.18)):
            joints |= {f"{name}_{side}": (0, y, up) for name, up in _LIMBS.items()}
        states = [State.INFERRED if joint.name in inferred else State.TRACKED for joint in Joint]
        places = np.array([(joints | moved)[joint.name] for joint in Joint], float)
        return Body(np.add(places, (forward, left, 0)), np.array(states, np.uint8))

    return make


@pytest.fixture
def device(tmp_path, monkeypatch):
    """The file with the state of the stand-in Kinect, which this process and its children take for the binding."""
    state = tmp_path / "kinect-state"
    state.write_text("plugged")
    monkeypatch.setenv("_JACKY_SILENT_PIPELINES", "")
    monkeypatch.setenv("STAND_IN_KINECT", str(state))
    monkeypatch.setenv("PYTHONPATH", str(STAND_IN), prepend=":")
    monkeypatch.syspath_prepend(STAND_IN)
    yield state
    sys.modules.pop("pylibfreenect2", None)
