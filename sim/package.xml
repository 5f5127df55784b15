<?xml version="1.0"?>
<package format="3">
  <name>jacky_sim</name>
  <version>0.1.0</version>
  <description>Jacky's simulated PC, tasks, failure recorder and benchmark.</description>
  <maintainer email="maintainers@jacky.example">Jacky maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>jacky_common</exec_depend>
  <exec_depend>jacky_memory</exec_depend>
  <exec_depend>jacky_msgs</exec_depend>
  <exec_depend>jacky_tools</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>python3-ruamel.yaml</exec_depend>
  <exec_depend>python3-yaml</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>rosidl_parser</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <!-- No system package; `make ros` installs them with pip: rosbags. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
