<?xml version="1.0"?>
<package format="3">
  <name>jacky_perception</name>
  <version>0.1.0</version>
  <description>Jacky's sight: the Kinect v2, skeletons, and the tools that look.</description>
  <maintainer email="maintainers@jacky.example">Jacky maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>builtin_interfaces</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>jacky_common</exec_depend>
  <exec_depend>jacky_msgs</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>visualization_msgs</exec_depend>
  <!-- No system package; `make ros` installs them with pip: ai-edge-litert, onnxruntime, opencv-python-headless,
       rosbags, safetensors. -->

  <test_depend>sensor_msgs_py</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
