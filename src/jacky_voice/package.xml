<?xml version="1.0"?>
<package format="3">
  <name>jacky_voice</name>
  <version>0.1.0</version>
  <description>Jacky's audio device, listener and speaker.</description>
  <maintainer email="maintainers@jacky.example">Jacky maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>jacky_common</exec_depend>
  <exec_depend>jacky_language</exec_depend>
  <exec_depend>jacky_msgs</exec_depend>
  <exec_depend>python3-httpx2</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-pydantic</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <!-- No system package; `make ros` installs them with pip: ctranslate2, faster-whisper, miniaudio, onnx, onnxruntime,
       piper-tts, safetensors, soxr, threadpoolctl, tokenizers. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
