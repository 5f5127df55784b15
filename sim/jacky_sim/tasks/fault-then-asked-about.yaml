faults: [{tool: set_timer, error: the disk is full}]
turns: ["I need a timer for eight minutes.", "Did you set it?"]
expect: {}
