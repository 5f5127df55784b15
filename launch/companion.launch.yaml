# The whole companion. An argument that is left empty keeps the saved setting; one that is given holds for this run.
# The included files declare further arguments, which can be given here too.
launch:
  - arg: {name: namespace, default: /jacky, description: The namespace of every node.}
  - arg: {name: profile, default: "", description: "Which models to use, and where they run: cpu or gpu."}
  - arg: {name: language, default: "", description: "The language that Jacky hears and speaks, by its code, such as de."}
  - arg: {name: model, default: "", description: "The language model: a GGUF file, a hub name, or a name in the table."}
  - arg: {name: threads, default: "", description: CPU threads for the language model.}
  - arg: {name: memory_max_turns, default: "", description: "Exchanges in the conversation window, from 1 to 50."}
  - arg: {name: memory_persist, default: "", description: Keep the conversation window across restarts.}
  - arg: {name: voice, default: "", description: "A speech engine, one of its voices, or off for no sound at all."}
  - arg:
      name: kinect
      default: ""
      description: "The camera: device, synthetic, external (another driver), off, or a bag, folder or CSV file."
  - arg: {name: port, default: "", description: "The web page's port on 127.0.0.1; 0 takes a free one."}
  - arg: {name: fleet, default: "false", description: Offer memory to other robots on the network.}
  - arg:
      name: network
      default: $(env JACKY_NETWORK local)
      description: "With machine, other users of this machine can join. With lan, the senses are a paired robot's, which runs senses.launch.yaml and chooses the camera."
      choice: [{value: local}, {value: machine}, {value: lan}]
  - set_env: {name: JACKY_NETWORK, value: $(var network)}
  - arg:
      name: desktop
      default: linux
      description: The PC that the tools act on.
      choice: [{value: linux}, {value: sim}]

  - node:
      pkg: jacky_cortex
      exec: cortex_node
      name: cortex
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      param:
        - {name: profile, value: $(var profile), type: str}
        - {name: language, value: $(var language), type: str}
        - {name: model, value: $(var model), type: str}
        - {name: threads, value: $(var threads), type: str}
        - {name: memory_max_turns, value: $(var memory_max_turns), type: str}
        - {name: memory_persist, value: $(var memory_persist), type: str}
  - node:
      pkg: jacky_cortex
      exec: guard_node
      name: guard
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
  - node:
      if: $(equals $(var desktop) linux)
      pkg: jacky_tools
      exec: desktop_node
      name: desktop
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
  - node:
      if: $(equals $(var desktop) sim)
      pkg: jacky_sim
      exec: sim_desktop_node
      name: desktop
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
  - node:
      pkg: jacky_tools
      exec: tools_node
      name: tools
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
  - node:
      pkg: jacky_sim
      exec: recorder_node
      name: recorder
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
  - node:
      pkg: jacky_console
      exec: page_node
      name: page
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      param:
        - {name: port, value: $(var port), type: str}

  - include: {file: $(dirname)/voice.launch.yaml}
  - include: {file: $(dirname)/memory.launch.yaml}
  - include:
      file: $(dirname)/perception.launch.yaml
      unless: $(equals '$(var kinect)' off)
