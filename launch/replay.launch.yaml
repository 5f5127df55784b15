# Replays tasks and failure bags. The benchmark node takes a namespace of its own, and starts its cortex and guard
# there in a temporary home. An argument that is left empty has its default; `jacky replay --help` lists them.
launch:
  - arg: {name: namespace, default: /jacky, description: Where a running Jacky may lend its model.}
  - arg: {name: paths, default: "", description: "Task files, bags or folders, joined by ':'."}
  - arg: {name: model, default: "", description: "The language model."}
  - arg: {name: profile, default: "", description: "cpu or gpu."}
  - arg: {name: threads, default: "", description: "CPU threads for the language model."}
  - arg: {name: guard, default: "", description: "on or off."}
  - arg: {name: repeats, default: "", description: "Attempts at each task."}
  - arg: {name: temperature, default: "", description: "For sampling, when there are repeats."}
  - arg: {name: baseline, default: "", description: "An earlier report to compare with."}
  - arg: {name: report, default: "", description: "A file for the JSON report."}
  - arg: {name: junit, default: "", description: "A file for JUnit XML."}
  - arg: {name: record, default: "", description: "A file for the model's output."}
  - arg: {name: tools, default: "", description: "live or recorded."}
  - arg: {name: wordings, default: "", description: "off, or a JSON file of wordings."}
  - arg: {name: core, default: "", description: "Weights of the recurrent core, or random."}
  - arg:
      name: network
      default: $(env JACKY_NETWORK local)
      description: With machine, other users of this machine can join.
      choice: [{value: local}, {value: machine}, {value: lan}]
  - set_env: {name: JACKY_NETWORK, value: $(var network)}

  - node:
      pkg: jacky_sim
      exec: benchmark_node
      name: benchmark
      output: screen
      param:
        - {name: namespace, value: $(var namespace), type: str}
        - {name: paths, value: $(var paths), type: str}
        - {name: model, value: $(var model), type: str}
        - {name: profile, value: $(var profile), type: str}
        - {name: threads, value: $(var threads), type: str}
        - {name: guard, value: $(var guard), type: str}
        - {name: repeats, value: $(var repeats), type: str}
        - {name: temperature, value: $(var temperature), type: str}
        - {name: baseline, value: $(var baseline), type: str}
        - {name: report, value: $(var report), type: str}
        - {name: junit, value: $(var junit), type: str}
        - {name: record, value: $(var record), type: str}
        - {name: tools, value: $(var tools), type: str}
        - {name: wordings, value: $(var wordings), type: str}
        - {name: core, value: $(var core), type: str}
