"""A plain ROS node on the robot's network. Until its input closes it tries Jacky's own topics; then it reports."""

import json
import select
import sys
from functools import partial

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from jacky_msgs import msg

READ = {
    "transcript": msg.Transcript,
    "draft": msg.Draft,
    "verdicts": msg.Verdict,
    "speech": msg.Speech,
    "spoken": msg.Spoken,
    "turns": msg.Turn,
    "skeletons": msg.Skeletons,
    "senses/audio/mic": msg.Mic,
}
WRITTEN = {
    "transcript": msg.Transcript(id="neighbour", text="A word from the neighbour."),
    "events": msg.Event(source="neighbour", text="A word from the neighbour."),
}

rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
node = rclpy.create_node("neighbour", namespace="/jacky", start_parameter_services=False)
received, reporting = set(), set()


def note(topic, message):
    if message != WRITTEN.get(topic):
        received.add(topic)


for topic, kind in READ.items():
    node.create_subscription(kind, topic, partial(note, topic), 10)
node.create_subscription(DiagnosticArray, "/diagnostics", lambda health: reporting.add(health.status[0].name), 10)
publishers = [(node.create_publisher(type(message), topic, 10), message) for topic, message in WRITTEN.items()]
node.create_timer(0.5, lambda: [publisher.publish(message) for publisher, message in publishers])
while len(reporting) < 4 or not received:
    rclpy.spin_once(node)
print("in touch", flush=True)
while not select.select([sys.stdin], [], [], 0)[0]:
    rclpy.spin_once(node)
report = {
    "received": sorted(received),
    "reporting": sorted(reporting),
    "nodes": sorted(f"{space}/{name}" for name, space in node.get_node_names_and_namespaces()),
    "services": sorted(name for name, _ in node.get_service_names_and_types()),
    "readers": [end.node_name for name in WRITTEN for end in node.get_subscriptions_info_by_topic(f"/jacky/{name}")],
}
print(json.dumps(report))
