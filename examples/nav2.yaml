# A robot that runs Nav2. Put in your own domain, workspace and places, and then: jacky tools add nav2.yaml
ros:
  domain: 0
  workspace: /opt/ros/kilted  # or any workspace that holds nav2_msgs
tools:
  go_to:
    action: /navigate_to_pose
    type: nav2_msgs/action/NavigateToPose
    description: Drive to a room of the house.
    fixed: {pose.header.frame_id: map}
    values:
      place:
        kitchen: {pose.pose: {position: {x: 3.0, y: 1.5}}}
        living room: {pose.pose: {position: {x: -1.0, y: 2.0}, orientation: {z: 0.707, w: 0.707}}}
        hall: {pose.pose: {position: {x: 0.5, y: -2.0}}}
    says:
      started: I'm on my way to the {place}.
      progress: I'm {distance_remaining} metres from the {place}.
      done: I've arrived in the {place}.
  dock:
    action: /dock_robot
    type: nav2_msgs/action/DockRobot
    description: Drive onto the charger.
    fixed: {use_dock_id: true, dock_id: home_dock}
    says:
      started: I'm on my way to the charger.
      progress: I've been docking for {docking_time} seconds.
      done: I'm on the charger.
  get_battery:
    topic: /battery_state
    type: sensor_msgs/msg/BatteryState
    description: Tell how full the robot's battery is.
    says: {done: "My battery is at {percentage%} percent."}
