<?xml version="1.0"?>
<package format="3">
  <name>jacky_console</name>
  <version>0.1.0</version>
  <description>The jacky command: chat, launcher, service, settings, models and doctor; and the web page.</description>
  <maintainer email="maintainers@jacky.example">Jacky maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>action_msgs</exec_depend>
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>jacky_common</exec_depend>
  <exec_depend>jacky_cortex</exec_depend>
  <exec_depend>jacky_language</exec_depend>
  <exec_depend>jacky_memory</exec_depend>
  <exec_depend>jacky_msgs</exec_depend>
  <exec_depend>jacky_perception</exec_depend>
  <exec_depend>jacky_sim</exec_depend>
  <exec_depend>jacky_tools</exec_depend>
  <exec_depend>jacky_voice</exec_depend>
  <exec_depend>python3-filelock</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-platformdirs</exec_depend>
  <exec_depend>python3-prompt-toolkit</exec_depend>
  <exec_depend>python3-psutil</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>python3-rich</exec_depend>
  <exec_depend>python3-soundfile</exec_depend>
  <exec_depend>python3-yaml</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <!-- No system package; `make ros` installs them with pip: fastapi, httpx2, huggingface-hub, soxr, starlette,
       uvicorn, websockets. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
