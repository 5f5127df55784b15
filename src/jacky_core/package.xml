<?xml version="1.0"?>
<package format="3">
  <name>jacky_core</name>
  <version>0.1.0</version>
  <description>The earlier design, for comparison: a recurrent core between frozen translators.</description>
  <maintainer email="maintainers@jacky.example">Jacky maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>jacky_common</exec_depend>
  <exec_depend>jacky_cortex</exec_depend>
  <exec_depend>jacky_language</exec_depend>
  <exec_depend>jacky_msgs</exec_depend>
  <exec_depend>jacky_sim</exec_depend>
  <exec_depend>jacky_tools</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <!-- No system package; `make ros` installs it with pip: torch. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
