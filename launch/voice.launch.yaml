# Hearing and speaking. Included by companion.launch.yaml.
launch:
  - arg: {name: namespace, default: /jacky, description: The namespace of every node.}
  - arg: {name: language, default: "", description: "A language's code, such as de."}
  - arg: {name: profile, default: "", description: "cpu or gpu."}
  - arg:
      name: voice
      default: ""
      description: "An engine (piper, kokoro, orpheus), a voice such as en_US-john-medium, or off for no sound at all."
  - arg:
      name: network
      default: $(env JACKY_NETWORK local)
      description: "With machine, other users of this machine can join. With lan, the senses are a paired robot's, which runs senses.launch.yaml."
      choice: [{value: local}, {value: machine}, {value: lan}]
  - set_env: {name: JACKY_NETWORK, value: $(var network)}

  # Hearing and sight share one link. The file that is read first sets this, and starts it.
  - arg: {name: link_from, default: voice, description: The launch file that starts the link node. Leave it as it is.}
  - node:
      if: $(if $(equals $(var network) lan) $(equals $(var link_from) voice) false)
      pkg: jacky_common
      exec: link_node
      name: link
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0

  - node:
      pkg: jacky_voice
      exec: $(if $(equals $(var network) lan) audio_relay_node audio_node)
      name: audio
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      unless: $(equals '$(var voice)' off)

  - node:
      pkg: jacky_voice
      exec: listener_node
      name: listener
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      unless: $(equals '$(var voice)' off)
      param:
        - {name: language, value: $(var language), type: str}
        - {name: profile, value: $(var profile), type: str}

  - node:
      pkg: jacky_voice
      exec: speaker_node
      name: speaker
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      unless: $(equals '$(var voice)' off)
      param:
        - {name: language, value: $(var language), type: str}
        - {name: profile, value: $(var profile), type: str}
        - {name: voice, value: $(var voice), type: str}
