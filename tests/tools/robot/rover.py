"""A stand-in robot that imports nothing of Jacky's. It prints what it does, a line of JSON each, with the time.

It drives at 1 m/s. It rejects a goal with a negative x, and gives up halfway to one with a negative y.
"""

import json
import math
import os
import sys
import threading
import time

import rclpy
from geometry_msgs.msg import PoseArray
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from rover_msgs.action import Dock, Drive
from sensor_msgs.msg import BatteryState
from std_msgs.msg import String
from std_srvs.srv import SetBool, Trigger

STEP = 0.1  # seconds


def note(what, **more):
    os.write(1, f"{json.dumps({'what': what, 'time': time.time(), **more})}\n".encode())


def pursue(goal, name, seconds, feedback, result):
    note("moving", to=name)
    for step in range(round(seconds / STEP)):
        if goal.is_cancel_requested:
            note("stopped")
            goal.canceled()
            return type(result)()
        goal.publish_feedback(feedback(step * STEP))
        time.sleep(STEP)
    note("stuck" if result.error_msg else "arrived", at=name)
    goal.abort() if result.error_msg else goal.succeed()
    return result


def drive(goal):
    place = goal.request.pose.pose.position
    way = math.hypot(place.x, place.y)
    result = Drive.Result(error_code=1, error_msg="The way is blocked") if place.y < 0 else Drive.Result()
    seconds = way / (2 if place.y < 0 else 1)
    return pursue(goal, [place.x, place.y], seconds, lambda t: Drive.Feedback(distance_remaining=way - t), result)


def dock(goal):
    def feedback(seconds):
        message = Dock.Feedback()
        message.docking_time.sec = int(seconds)
        return message

    return pursue(goal, goal.request.dock_id, 1.5, feedback, Dock.Result())


def cancel(_):
    note("cancel")
    return CancelResponse.ACCEPT


def serve(name, seconds=0):
    def answer(request, response):
        note(name, data=getattr(request, "data", None))
        time.sleep(seconds)
        response.success, response.message = name != "undock", "I am not on the dock" * (name == "undock")
        return response

    return answer


def main():
    rclpy.init()
    node, group = rclpy.create_node("rover"), ReentrantCallbackGroup()
    common = {"cancel_callback": cancel, "callback_group": group}

    def is_on_the_map(goal):
        is_known = goal.pose.pose.position.x >= 0 and goal.pose.header.frame_id == "map"
        return GoalResponse.ACCEPT if is_known else GoalResponse.REJECT

    ActionServer(node, Drive, "navigate_to_pose", drive, goal_callback=is_on_the_map, **common)
    ActionServer(node, Dock, "dock_robot", dock, **common)
    node.create_service(SetBool, "headlight", serve("headlight"), callback_group=group)
    for name, seconds in ("undock", 0), ("spin", 3), ("brake", 0):
        node.create_service(Trigger, name, serve(name, seconds), callback_group=group)
    node.create_subscription(String, "display", lambda text: note("display", data=text.data), 10)
    node.create_subscription(PoseArray, "humans/bodies/poses", lambda seen: note("people", count=len(seen.poses)), 10)
    battery = node.create_publisher(BatteryState, "battery_state", 10)
    node.create_timer(0.2, lambda: battery.publish(BatteryState(percentage=0.62, voltage=math.nan)))
    executor = MultiThreadedExecutor(4)
    executor.add_node(node)
    threading.Thread(target=executor.spin, daemon=True).start()
    note("ready")
    for _ in sys.stdin:
        note(
            "graph",
            services=dict(node.get_service_names_and_types_by_node("jacky", "/")),
            topics=dict(node.get_topic_names_and_types()),
        )
    os._exit(0)


main()
