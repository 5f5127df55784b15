# The microphone, the loudspeaker and the Kinect alone. With network:=lan they are a robot's, and the companion, also
# with network:=lan, runs on another machine. An argument that is left empty keeps the saved setting.
launch:
  - arg: {name: namespace, default: /jacky, description: "The companion's namespace. With lan, the nodes are in senses below it."}
  - arg:
      name: network
      default: local
      description: "With lan, the two nodes face the network. For trusted networks only."
      choice: [{value: local}, {value: lan}]
  - arg: {name: voice, default: "", description: "off for no audio node."}
  - arg:
      name: kinect
      default: ""
      description: "The camera: device, synthetic, off, or a bag, folder or CSV file."
  - arg: {name: pipeline, default: "", description: "What decodes the Kinect's depth: auto, cuda, opencl, opengl or cpu."}
  - arg: {name: mirrored, default: "", description: "The recording's pictures are mirrored, as the Kinect SDK's are."}

  - node:
      unless: $(equals '$(var voice)' off)
      pkg: jacky_voice
      exec: $(if $(equals $(var network) lan) robot_audio_node audio_node)
      name: audio
      namespace: $(var namespace)$(if $(equals $(var network) lan) /senses)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
  - node:
      unless: $(equals '$(var kinect)' off)
      pkg: jacky_perception
      exec: $(if $(equals $(var network) lan) robot_kinect_node kinect_node)
      name: kinect
      namespace: $(var namespace)$(if $(equals $(var network) lan) /senses)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      param:
        - {name: kinect, value: $(var kinect), type: str}
        - {name: pipeline, value: $(var pipeline), type: str}
        - {name: mirrored, value: $(var mirrored), type: str}
