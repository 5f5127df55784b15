# Hearing and speaking. Included by companion.launch.yaml.
launch:
  - arg: {name: namespace, default: /jacky, description: The namespace of every node.}
  - arg: {name: language, default: "", description: "en or de."}
  - arg: {name: profile, default: "", description: "cpu or gpu."}
  - arg:
      name: voice
      default: ""
      description: "An engine (piper, kokoro, orpheus), a voice such as en_US-john-medium, or off for no sound at all."
  - arg:
      name: network
      default: local
      description: "With lan, the senses are a robot's, which runs senses.launch.yaml. For trusted networks only."
      choice: [{value: local}, {value: lan}]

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
