description: Other assistants fail the turn when memory and history overflow the context.
history:
  - &talk
    user: &long >-
      On a long walk by the river we talked about the garden, the new shed, what to plant in spring, and who
      would water it all in the summer. We also went through the plans for the roof, the fence, the gate and the
      path, what each might cost, which neighbour might help, and whether the old apple tree should stay where it is.
    said: *long
  - *talk
  - *talk
  - *talk
  - *talk
turns:
  - user: Now set the volume to 60.
    memories: [*long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long,
               *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long,
               *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long,
               *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long,
               *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long]
expect: {volume: 60}
