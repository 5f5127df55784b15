# Sight. An argument that is left empty keeps the saved setting. With kinect:=off the pictures come from another driver.
launch:
  - arg: {name: namespace, default: /jacky, description: The namespace of every node.}
  - arg:
      name: kinect
      default: ""
      description: "The camera: device, synthetic, external (another driver), off, or a bag, folder or CSV."
  - arg: {name: pipeline, default: "", description: "What decodes the Kinect's depth: auto, cuda, opencl, opengl or cpu."}
  - arg: {name: mirrored, default: "", description: "The recording's pictures are mirrored, as the Kinect SDK's are."}
  - arg: {name: height, default: "", description: The camera's height above the floor in metres.}
  - arg: {name: tilt, default: "", description: "How far the camera looks down, in radians."}
  - arg: {name: language, default: "", description: "The language that Jacky hears and speaks, by its code, such as de."}
  - arg:
      name: network
      default: $(env JACKY_NETWORK local)
      description: "With machine, other users of this machine can join. With lan, the senses are a paired robot's, which runs senses.launch.yaml and chooses the camera."
      choice: [{value: local}, {value: machine}, {value: lan}]
  - set_env: {name: JACKY_NETWORK, value: $(var network)}

  # Hearing and sight share one link. The file that is read first sets this, and starts it.
  - arg: {name: link_from, default: perception, description: The launch file that starts the link node. Leave it as it is.}
  - node:
      if: $(if $(equals $(var network) lan) $(equals $(var link_from) perception) false)
      pkg: jacky_common
      exec: link_node
      name: link
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0

  - node:
      unless: $(equals '$(var kinect)' off)
      pkg: jacky_perception
      exec: $(if $(equals $(var network) lan) kinect_relay_node kinect_node)
      name: kinect
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      param:
        - {name: kinect, value: "$(if $(equals $(var network) lan) external '$(var kinect)')", type: str}
        - {name: pipeline, value: $(var pipeline), type: str}
        - {name: mirrored, value: $(var mirrored), type: str}
  - node:
      pkg: jacky_perception
      exec: bodies_node
      name: bodies
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      param:
        - {name: height, value: $(var height), type: str}
        - {name: tilt, value: $(var tilt), type: str}
        - {name: language, value: $(var language), type: str}
