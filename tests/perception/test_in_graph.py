"""The two nodes as processes."""

import json
from pathlib import Path

import numpy as np
import psutil
import yaml
from jacky_msgs.msg import Event, Skeletons
from jacky_msgs.srv import CallTool, ListTools
from rclpy.qos import QoSProfile
from sensor_msgs.msg import CameraInfo, Image, PointCloud2
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from jacky_common.ros import qos
from jacky_perception.camera import messages
from jacky_perception.camera.pictures import stamp_of
from jacky_perception.sources.synthetic import scene

from harness.live_graph import until

KINECT, BODIES = "jacky_perception.kinect_node", "jacky_perception.bodies_node"
DEFAULT = QoSProfile(depth=10)
LAUNCH = Path(__file__).parents[2] / "launch"


def tools(graph):
    return [tool.name for tool in graph.call(ListTools, "bodies/list_tools").tools]


def call(graph, tool="see_people"):
    return graph.call(CallTool, "bodies/call_tool", tool=tool, arguments="{}").receipt


def some(graph, kind, topic, profile=DEFAULT, enough=bool):
    """Messages of a heavy topic, which is then left alone again."""
    received = []
    subscription = graph.node.create_subscription(kind, topic, received.append, profile)
    until(lambda: enough(received))
    graph.unsubscribe(subscription)
    return received


def test_the_synthetic_scene_reaches_viewers_of_either_qos_until_the_camera_is_forbidden(graph):
    graph.start("kinect", KINECT, kinect="synthetic")
    graph.start("bodies", BODIES)
    graph.ready()
    skeletons = graph.listen(Skeletons, "skeletons", DEFAULT)
    infos = graph.listen(CameraInfo, "kinect2/qhd/camera_info", DEFAULT)
    until(lambda: {stamp_of(info) for info in list(infos)} & {stamp_of(one) for one in list(skeletons)})
    [body] = skeletons[-1].skeletons
    assert (body.id, body.posture) == (1, "standing")
    assert "raised_hand_right" in body.gestures

    displays = yaml.safe_load((LAUNCH / "sight.rviz").read_bytes())["Visualization Manager"]["Displays"]
    drawn, cloud, colour = (
        some(graph, kind, display["Topic"]["Value"])[0]
        for kind, display in zip((MarkerArray, PointCloud2, Image), displays[1:], strict=True)
    )
    assert {m.header.frame_id for m in (*drawn.markers, cloud, skeletons[-1])} == {"kinect2_link"}
    assert (colour.width, colour.height, colour.encoding) == (960, 540, "bgr8")
    assert some(graph, Image, "kinect2/qhd/image_depth_rect")[0].encoding == "16UC1"
    assert some(graph, CameraInfo, "kinect2/hd/camera_info", qos.SENSOR)[0].width == 1920
    assert some(graph, MarkerArray, "skeletons/markers", qos.SENSOR)

    for process in graph.processes.values():
        assert psutil.Process(process.pid).net_connections() == []  # in the machine's network
    assert tools(graph) == ["see_people", "measure_distance", "look"]
    assert json.loads(call(graph).state)["count"] == 1
    graph.set("kinect", allow_camera=False)
    until(lambda: "no picture" in call(graph).summary)
    graph.set("bodies", allow_camera=False)
    assert tools(graph) == []
    for node in ("kinect", "bodies"):
        graph.set(node, allow_camera=True)
    until(lambda: call(graph).outcome == "succeeded")


def test_the_kinect_is_waited_for_and_comes_back_after_an_unplug_and_after_a_hang(device, graph):
    device.write_text("unplugged")
    graph.start("kinect", KINECT)
    graph.ready()
    assert "Kinect" in graph.health["kinect"].message
    infos = graph.listen(CameraInfo, "kinect2/qhd/camera_info")
    for restarts, fault in enumerate(("unplugged", "frozen", None), 1):
        device.write_text("plugged")
        infos.clear()
        until(lambda: len(infos) > 2)
        if fault:
            device.write_text(fault)
            until(lambda count=restarts: graph.log("kinect").count("sends nothing") == count)
    assert graph.processes["kinect"].poll() is None


def test_with_no_camera_the_nodes_stay_light_and_then_work_from_another_driver(graph):
    graph.start("kinect", KINECT, kinect="external")
    graph.start("bodies", BODIES, color_topic="/other/rgb", depth_topic="/other/depth")
    graph.ready()
    assert tools(graph) == []
    for process in graph.processes.values():
        assert "cv2" not in Path(f"/proc/{process.pid}/maps").read_text()

    skeletons = graph.listen(Skeletons, "skeletons")
    colour, depth = (graph.publisher(Image, topic, DEFAULT) for topic in ("/other/rgb", "/other/depth"))

    def count_after(frame):
        header = Header(stamp=graph.node.get_clock().now().to_msg())
        colour.publish(messages.image(frame.colour, header))
        depth.publish(messages.image(frame.depth, header))
        return len(skeletons[-1].skeletons) if skeletons else None

    figure, empty = scene(0).at_width(480), scene(0).at_width(480)
    empty.colour[:], empty.depth[:] = 200, 4000
    until(lambda: count_after(figure) == 1)
    until(lambda: count_after(empty) == 0)
    until(lambda: call(graph).outcome == "failed")


def test_a_wave_in_a_clip_is_greeted_once(graph, person, tmp_path):
    rows = []
    for now in np.arange(0, 4, 1 / 30):
        body = person(ELBOW_RIGHT=(0, 0.44, 0.45), HAND_RIGHT=(0, 0.44 + 0.2 * np.sin(7 * now), 0.77))
        rows.append([now * 1e7, *np.column_stack([body.joints[:, [1, 2, 0]], body.states]).ravel()])
    np.savetxt(tmp_path / "wave.csv", rows, delimiter=",")
    graph.start("kinect", KINECT, kinect=tmp_path / "wave.csv")
    graph.start("bodies", BODIES, language="de", greet=False)
    events, skeletons = graph.listen(Event, "events"), graph.listen(Skeletons, "skeletons")

    def waves_on():
        skeletons.clear()
        until(lambda: sum("wave_right" in one.skeletons[0].gestures for one in list(skeletons)) > 10)

    waves_on()
    assert events == []
    graph.set("bodies", greet=True)
    until(lambda: events)
    waves_on()
    assert [(event.source, event.text) for event in events] == [("wave", "Hallo!")]
