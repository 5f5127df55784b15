<?xml version="1.0"?>
<package format="3">
  <name>jacky_bringup</name>
  <version>0.1.0</version>
  <description>The launch files of the Jacky companion.</description>
  <maintainer email="maintainers@jacky.example">Jacky maintainers</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <exec_depend>jacky_console</exec_depend>
  <exec_depend>jacky_cortex</exec_depend>
  <exec_depend>jacky_memory</exec_depend>
  <exec_depend>jacky_perception</exec_depend>
  <exec_depend>jacky_sim</exec_depend>
  <exec_depend>jacky_tools</exec_depend>
  <exec_depend>jacky_voice</exec_depend>
  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>launch_yaml</exec_depend>
  <exec_depend>ros2launch</exec_depend>
  <exec_depend>rviz2</exec_depend>
  <exec_depend>tf2_ros</exec_depend>
  <test_depend>launch_pytest</test_depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
