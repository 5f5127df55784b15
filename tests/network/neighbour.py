"""A plain ROS node on the robot's network. Until its input closes it tries Jacky's names; then it reports."""

import json
import select
import sys
from functools import partial

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from jacky_msgs import msg
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from sensor_msgs.msg import CompressedImage

SPACES = ("/jacky", "/jacky/link", "/jacky/senses")
READ = {"audio/mic": msg.Mic, "audio/played": msg.Played, "kinect2/qhd/image_color/compressed": CompressedImage}
SOUND = msg.Sound(turn_id="neighbour", samples=[1000] * 2400, last=True)
MUTE = SetParameters.Request(parameters=[Parameter("muted", value=True).to_parameter_msg()])

rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
node = rclpy.create_node("neighbour", namespace="/jacky", start_parameter_services=False)
received = set()


def note(topic, _):
    received.add(topic)


def try_to_change():
    for publisher in publishers:
        publisher.publish(SOUND)
    for client in clients:
        client.call_async(MUTE)


def nodes():
    return sorted(name for name, _ in node.get_node_names_and_namespaces())


for space in SPACES:
    for topic, kind in READ.items():
        node.create_subscription(kind, f"{space}/{topic}", partial(note, f"{space}/{topic}"), 10)
node.create_subscription(DiagnosticArray, "/diagnostics", partial(note, "/diagnostics"), 10)
publishers = [node.create_publisher(msg.Sound, f"{space}/audio/out", 10) for space in SPACES]
clients = [node.create_client(SetParameters, f"{space}/audio/set_parameters") for space in SPACES]
node.create_timer(0.5, try_to_change)
while "witness" not in nodes():  # an open node on the robot, which shows that this one could find others
    rclpy.spin_once(node)
print("in touch", flush=True)
while not select.select([sys.stdin], [], [], 0)[0]:
    rclpy.spin_once(node)
print(json.dumps({"received": sorted(received), "nodes": nodes()}))
