# The microphone, the loudspeaker and the Kinect alone. With network:=lan they are a robot's, and the companion, also
# with network:=lan, runs on another machine. An argument that is left empty keeps the saved setting.
launch:
  - arg: {name: namespace, default: /jacky, description: "The companion's namespace. With lan, the nodes are in senses below it."}
  - arg:
      name: network
      default: $(env JACKY_NETWORK local)
      description: "With machine, other users of this machine can join. With lan, the two nodes serve the machine that this one is paired with."
      choice: [{value: local}, {value: machine}, {value: lan}]
  - set_env: {name: JACKY_NETWORK, value: $(var network)}
  - arg: {name: voice, default: "", description: "off for no audio node."}
  - arg:
      name: kinect
      default: ""
      description: "The camera: device, synthetic, off, or a bag, folder or CSV file."
  - arg: {name: pipeline, default: "", description: "What decodes the Kinect's depth: auto, cuda, opencl, opengl or cpu."}
  - arg: {name: mirrored, default: "", description: "The recording's pictures are mirrored, as the Kinect SDK's are."}

  - node:
      if: $(equals $(var network) lan)
      pkg: jacky_common
      exec: robot_link_node
      name: link
      namespace: $(var namespace)/senses
      output: screen
      respawn: "true"
      respawn_delay: 1.0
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
      exec: kinect_node
      name: kinect
      namespace: $(var namespace)$(if $(equals $(var network) lan) /senses)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      param:
        - {name: kinect, value: $(var kinect), type: str}
        - {name: pipeline, value: $(var pipeline), type: str}
        - {name: mirrored, value: $(var mirrored), type: str}
