<?xml version="1.0"?>
<package format="3">
  <name>rover_msgs</name>
  <version>0.1.0</version>
  <description>The interfaces of the tests' stand-in robot.</description>
  <maintainer email="jacky@example.org">Jacky</maintainer>
  <license>Apache-2.0</license>
  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>
  <depend>action_msgs</depend>
  <depend>builtin_interfaces</depend>
  <depend>geometry_msgs</depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export><build_type>ament_cmake</build_type></export>
</package>
