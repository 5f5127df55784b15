"""A plain ROS node that prints what it gets of a Jacky within some seconds. It ends sooner once it has it all."""

import json
import sys
import time

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from jacky_msgs.srv import ListTools
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image

from jacky_perception.settings import COLOR_TOPIC

rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
node, got = rclpy.create_node("onlooker", namespace="/jacky"), set()
node.create_subscription(DiagnosticArray, "/diagnostics", lambda _: got.add("topic"), qos_profile_sensor_data)
node.create_subscription(Image, COLOR_TOPIC.default, lambda _: got.add("frame"), qos_profile_sensor_data)
tools, deadline = node.create_client(ListTools, "desktop/list_tools"), time.monotonic() + float(sys.argv[1])
while len(got) < 3 and time.monotonic() < deadline:
    if "service" not in got and tools.service_is_ready():
        tools.call_async(ListTools.Request()).add_done_callback(lambda _: got.add("service"))
    rclpy.spin_once(node, timeout_sec=0.2)
print(json.dumps(sorted(got)))
