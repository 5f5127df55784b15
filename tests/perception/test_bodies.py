"""From pictures to skeletons, with the real model, and from skeletons to ids, postures and gestures."""

import json
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from jacky_msgs.msg import Skeleton
from std_msgs.msg import Header
from visualization_msgs.msg import Marker

from jacky_perception.bodies.finder import Finder
from jacky_perception.bodies.markers import markers
from jacky_perception.bodies.posture import posture
from jacky_perception.bodies.skeleton import Joint, Mount, State
from jacky_perception.bodies.tracking import Tracker
from jacky_perception.camera.frames import Frame
from jacky_perception.camera.pictures import frame_of
from jacky_perception.sources import clip, folder
from jacky_perception.sources.synthetic import FIGURE_DISTANCE, right_arm, scene

LEVEL = Mount()
UP = {"ELBOW_RIGHT": (0, 0.44, 0.45), "HAND_RIGHT": (0, 0.44, 0.77)}
OUT = {"ELBOW_LEFT": (0, -0.46, 0.4), "HAND_LEFT": (0, -0.78, 0.4)}


def seen(pose, frame, frames=1):
    finder, tracker = Finder(pose), Tracker()
    times = np.arange(frames) / 5
    return [tracker.follow(finder.find(frame, now, LEVEL, thorough=not now), now, LEVEL) for now in times][-1]


def gestures_in(body_at, seconds=3):
    tracker = Tracker()
    times = np.arange(0, seconds, 1 / 30)
    return {gesture for now in times for gesture in tracker.follow([body_at(now)], now, LEVEL)[0].gestures}


def test_the_message_has_the_joints_in_kinect_order():
    assert {joint.name: getattr(Skeleton, joint.name) for joint in Joint} == {joint.name: joint for joint in Joint}
    assert {state.name: getattr(Skeleton, state.name) for state in State} == {state.name: state for state in State}


def test_the_synthetic_figure_stands_with_its_right_hand_where_it_was_drawn(pose):
    [body] = seen(pose, scene(0))
    right, height = right_arm(0)[2]
    assert math.dist(body.joints[Joint.HAND_RIGHT], (FIGURE_DISTANCE, -right, height - 1)) < 0.08
    assert (body.posture, body.gestures, body.depth_measured) == ("standing", ("raised_hand_right",), True)
    assert seen(pose, scene(0).mirrored())[0].gestures == ("raised_hand_left",)


def test_a_hand_that_depth_does_not_bear_out_is_inferred_and_makes_no_gesture(pose):
    frame = scene(0)
    frame.depth[:130, :400] = 4000
    [body] = seen(pose, frame)
    assert body.states[Joint.HAND_RIGHT] == State.INFERRED
    assert body.joints[Joint.HAND_RIGHT, 0] < 3
    assert body.gestures == ()


def test_joints_outside_the_picture_are_missing(pose):
    whole = scene(0)
    [body] = seen(pose, Frame(whole.colour[:420], whole.depth[:420], replace(whole.lens, height=420)))
    assert body.states[[Joint.HEAD, Joint.FOOT_LEFT]].tolist() == [State.TRACKED, State.MISSING]


def test_a_pillar_and_a_small_picture_of_a_person_are_nobody(pose):
    pillar = scene(0)
    pillar.colour[:], pillar.depth[:] = pillar.colour[:, :1], pillar.depth[:, :1]
    pillar.colour[100:490, 430:520], pillar.depth[100:490, 430:520] = (40, 60, 90), 2400
    assert seen(pose, pillar) == []
    assert seen(pose, replace(scene(0), depth=np.full((540, 960), 600, np.uint16))) == []


def test_someone_who_leaves_is_gone_in_the_next_frame(pose):
    finder, empty = Finder(pose), scene(0)
    empty.colour[:], empty.depth[:] = empty.colour[:, :1], empty.depth[:, :1]
    assert [len(finder.find(frame, at, LEVEL)) for at, frame in enumerate((scene(0), empty, scene(0)))] == [1, 0, 1]


def test_four_people_are_found_at_their_distances_with_no_invented_gesture(pose, data):
    frame = next(folder.moments(data / "kinect/four-people")).content().at_width(960)
    bodies = sorted(seen(pose, frame, frames=5), key=lambda body: -body.centre[1] / body.centre[0])
    assert [body.centre[0] for body in bodies] == pytest.approx([3.62, 3.58, 4.29, 2.56], abs=0.15)
    assert {(body.posture, body.gestures) for body in bodies} == {("standing", ())}


def test_joints_lie_near_microsofts_and_halt_is_the_right_hand(pose, data):
    errors = []
    for name, truth in json.loads((data / "kinect/poses/joints.json").read_bytes()).items():
        frame = frame_of(cv2.imread(data / "kinect/poses" / name), None)
        [body] = seen(pose, frame.mirrored().at_width(960))
        assert body.gestures == (("raised_hand_right",) if name.startswith("halt") else ())
        pixels = np.linalg.norm(frame.lens.pixels(body.joints * (1, -1, 1)) - truth["color_px"], axis=1)
        errors += list(pixels * np.array(truth["camera_m"])[:, 2] / 1060)
    assert np.median(errors) <= 0.03


def test_only_the_wave_clip_has_a_wave(data):
    found = {}
    for file in sorted(data.glob("kinect/skeleton-clips/*.csv")):
        tracker = Tracker()
        bodies = [tracker.follow(at.content(), at.seconds, LEVEL)[0] for at in clip.moments(file)]
        found[file.stem] = {gesture for body in bodies for gesture in body.gestures if gesture.startswith("wave")}
    assert list(found.values()) == [{"wave_right"}] + [set()] * 5


def test_two_people_who_cross_keep_their_ids_in_any_order(person):
    tracker, chance = Tracker(), np.random.default_rng(0)
    for step in range(40):
        left = step / 20 - 1
        pair = [person(2.0, left), person(2.3, -left)]
        bodies = tracker.follow(pair[:: chance.choice((1, -1)) if step else 1], step / 15, LEVEL)
        assert [(body.id, round(body.centre[0], 1)) for body in bodies] == [(1, 2.0), (2, 2.3)]


def test_an_id_outlasts_a_short_hiding_and_a_slow_machine_but_not_an_absence(person):
    tracker = Tracker()
    frames = [(0, 1), (0.5, 0), (1, 1), (5, 1), (6, 0), (9, 0), (10, 1)]
    ids = [[body.id for body in tracker.follow([person()] * count, now, LEVEL)] for now, count in frames]
    assert ids == [[1], [], [1], [1], [], [], [2]]


def test_there_are_at_most_six(person):
    assert len(Tracker().follow([person(2, left) for left in range(8)], 0, LEVEL)) == 6


def test_smoothing_calms_a_still_joint_and_keeps_up_with_a_moving_one(person):
    tracker, chance = Tracker(), np.random.default_rng(0)
    still = [tracker.follow([person(2 + chance.normal(0, 0.01))], n / 30, LEVEL)[0].centre[0] for n in range(90)]
    assert np.std(still[10:]) < 0.006
    moving = [tracker.follow([person(2 + n / 30)], 3 + n / 30, LEVEL)[0].centre[0] for n in range(30)]
    assert moving[-1] == pytest.approx(2 + 29 / 30, abs=0.02)


def test_postures(person):
    standing = person()
    sitting = person(KNEE_LEFT=(-0.4, -0.18, -0.15), KNEE_RIGHT=(-0.4, 0.18, -0.15))
    lying = replace(standing, joints=standing.joints[:, [0, 2, 1]])
    bending = person(SPINE_SHOULDER=(-0.5, 0, 0))
    bodies = (standing, sitting, lying, bending, person(inferred=["SPINE_BASE"]))
    assert [posture(body, LEVEL) for body in bodies] == ["standing", "sitting", "lying", "standing", ""]


def test_height_tells_the_posture_when_the_legs_are_hidden(person):
    behind_a_desk = person(inferred=["KNEE_LEFT", "KNEE_RIGHT"])
    assert [posture(behind_a_desk, Mount(height)) for height in (0, 0.6, 1.0)] == ["", "sitting", "standing"]


def test_tilt_is_taken_out(person):
    from_above = replace(person(), joints=Mount(tilt=-1.2).levelled(person().joints))
    assert from_above.centre[2] > 1  # a camera that looks down has people high in its picture
    assert [posture(from_above, Mount(tilt=tilt)) for tilt in (0, 1.2)] == ["lying", "standing"]


def test_a_wave_swings_sideways_and_beckoning_does_not(person):
    def arm(forward, sideways, **more):
        def body_at(now):
            swing = 0.15 * math.sin(8 * now)
            return person(**UP | {"HAND_RIGHT": (forward * swing, 0.44 + sideways * swing, 0.77)}, **more)

        return gestures_in(body_at)

    assert arm(0, 1) == {"wave_right", "raised_hand_right"}
    assert arm(1.5, 0.6) == arm(0, 0.2) == {"raised_hand_right"}
    assert arm(0, 1, inferred=["HAND_RIGHT"]) == set()


def test_pointing_is_one_straight_arm_held_still(person):
    assert gestures_in(lambda _: person(**OUT)) == {"pointing_left"}
    assert gestures_in(lambda _: person(**OUT), seconds=0.2) == set()
    assert gestures_in(lambda _: person(**OUT, ELBOW_RIGHT=(0, 0.46, 0.4), HAND_RIGHT=(0, 0.78, 0.4))) == set()


def test_a_hand_at_the_ear_is_not_raised(person):
    assert gestures_in(lambda _: person(ELBOW_RIGHT=(-0.1, 0.25, 0.3), HAND_RIGHT=(0, 0.1, 0.62))) == set()


def test_markers_leave_out_missing_joints_and_remove_those_who_left(person):
    body = replace(person(), id=2)
    body.states[Joint.FOOT_LEFT] = State.MISSING
    joints, bones, _, *gone = markers([body], [1], Header()).markers
    assert (len(joints.points), len(bones.points), len(bones.colors)) == (24, 2 * 23, 2 * 23)
    assert {(m.ns, m.id, m.action) for m in gone} == {(ns, 1, Marker.DELETE) for ns in ("joints", "bones", "label")}
