env: { GATEWATCH_PERSONA: builder }

cases:
  - must-block: dispatch with mail waiting
    files: { team/inbox/builder/from-planner.md: Build the cart. }
    tool: Agent
    input: { description: Review, prompt: Review the cart. }
    says: from-planner.md
  - must-block: dispatch through the shell
    files: { team/inbox/builder/from-planner.md: Build the cart. }
    tool: Bash
    input: { command: claude -p "Review the cart." }

  - must-pass: dispatch with an empty inbox
    files: { team/inbox/builder/.gitkeep: "", team/inbox/reviewer/from-builder.md: For someone else. }
    tool: Agent
    input: { description: Review, prompt: Review the cart. }
  - must-pass: working on the mail
    files: { team/inbox/builder/from-planner.md: Build the cart. }
    tool: Bash
    input: { command: cat team/inbox/builder/from-planner.md }
  - must-pass: a written reason
    files:
      team/inbox/builder/from-planner.md: Build the cart.
      inbox-lock.bypass: The subagent is there to deal with this mail.
    tool: Agent
    input: { description: Build, prompt: Build the cart. }
