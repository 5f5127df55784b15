# Long-term memory. Alone it needs no language model: turns are searchable at once, and extraction waits for a cortex.
launch:
  - arg: {name: namespace, default: /jacky, description: The namespace of every node.}
  - arg: {name: profile, default: "", description: "Which models to use, and where they run: cpu or gpu."}
  - arg: {name: knowledge_enabled, default: "", description: "Use long-term memory, once it is allowed."}
  - arg: {name: allow_knowledge_memory, default: "", description: Allow keeping conversations and facts on disk.}
  - arg: {name: embedder, default: "", description: "What finds turns by meaning: a model's name, a folder, or off."}
  - arg: {name: fleet, default: "false", description: Offer memory to other robots on the network. Each needs a token.}
  - arg:
      name: network
      default: $(env JACKY_NETWORK local)
      description: With machine, other users of this machine can join.
      choice: [{value: local}, {value: machine}, {value: lan}]
  - set_env: {name: JACKY_NETWORK, value: $(var network)}

  - node:
      pkg: jacky_memory
      exec: memory_node
      name: memory
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      param:
        - {name: profile, value: $(var profile), type: str}
        - {name: knowledge_enabled, value: $(var knowledge_enabled), type: str}
        - {name: allow_knowledge_memory, value: $(var allow_knowledge_memory), type: str}
        - {name: embedder, value: $(var embedder), type: str}

  - node:
      pkg: jacky_memory
      exec: gateway_node
      name: gateway
      namespace: $(var namespace)
      output: screen
      respawn: "true"
      respawn_delay: 1.0
      if: $(var fleet)
