<?xml version="1.0"?>
<package format="3">
  <name>jacky_tools</name>
  <version>0.1.0</version>
  <description>Jacky's PC tools and the Linux desktop that they act on.</description>
  <maintainer email="maintainers@jacky.example">Jacky maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>action_msgs</exec_depend>
  <exec_depend>jacky_common</exec_depend>
  <exec_depend>jacky_language</exec_depend>
  <exec_depend>jacky_msgs</exec_depend>
  <exec_depend>pulseaudio-utils</exec_depend>
  <exec_depend>python3-platformdirs</exec_depend>
  <exec_depend>python3-psutil</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>wmctrl</exec_depend>
  <exec_depend>xclip</exec_depend>
  <exec_depend>xdg-utils</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>python3-dateutil</exec_depend>
  <!-- No system package; `make ros` installs them with pip: icalendar, jeepney, pint,
       recurring-ical-events, simpleeval. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
