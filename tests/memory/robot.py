"""A robot with default ROS settings. It makes the calls on its command line, and reports all that it can see."""

import json
import sys
import time

import rclpy
from jacky_msgs import srv

rclpy.init()
node = rclpy.create_node("rover", start_parameter_services=False, enable_rosout=False)
answers = []
for name, fields in json.loads(sys.argv[1]):
    kind = getattr(srv, name.title())
    client = node.create_client(kind, f"/jacky/fleet/{name}")
    assert client.wait_for_service(60)
    answer = client.call_async(kind.Request(**fields))
    rclpy.spin_until_future_complete(node, answer, timeout_sec=60)
    answers.append(answer.result())
time.sleep(3)  # for discovery to bring whatever else it would
names = [name for name, _ in (*node.get_topic_names_and_types(), *node.get_service_names_and_types())]
seen = sorted(name for name in names if not name.startswith("/rover/") and name != "/parameter_events")
report = {"answers": answers, "seen": seen, "nodes": sorted(node.get_node_names())}
print(json.dumps(report, default=lambda m: {name: getattr(m, name) for name in m.get_fields_and_field_types()}))
