# The stand-in robot of bench/robot.py, with no examples and no wordings.
ros: {domain: 0, workspace: /opt/ros/kilted, localhost_only: true}
tools:
  go_to:
    action: /navigate_to_pose
    type: nav2_msgs/action/NavigateToPose
    description: Drive to a room of the house.
    fixed: {pose.header.frame_id: map}
    values:
      place:
        kitchen: {pose.pose.position.x: 60}
        living room: {pose.pose.position.x: 61}
        hall: {pose.pose.position.x: 62}
        bedroom: {pose.pose.position.x: 63}
        office: {pose.pose.position.x: 64}
  dock: {action: /dock_robot, type: nav2_msgs/action/DockRobot, description: Drive onto the charger., arguments: []}
  undock: {service: /undock, type: std_srvs/srv/Trigger, description: Drive off the charger.}
  turn_around: {service: /spin, type: std_srvs/srv/Trigger, description: Turn around on the spot.}
  set_headlight: {service: /headlight, type: std_srvs/srv/SetBool, description: Switch the headlight on or off.}
  get_battery: {topic: /battery_state, type: sensor_msgs/msg/BatteryState, description: Tell how full the battery is.}
