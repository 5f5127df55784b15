<?xml version="1.0"?>
<package format="3">
  <name>jacky_language</name>
  <version>0.1.0</version>
  <description>What every reader of text needs: sentences, quantities, dates and the sentence encoder.</description>
  <maintainer email="maintainers@jacky.example">Jacky maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>jacky_common</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-dateutil</exec_depend>
  <!-- No system package; `make ros` installs them with pip: onnx, onnxruntime, safetensors,
       sentencepiece, sentencex, text2num, wordfreq. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
