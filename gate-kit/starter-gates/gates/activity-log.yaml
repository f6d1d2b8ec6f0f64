# With `files`, each case runs in a scratch project, so the real log stays clean.
files: {}
env: { GATEWATCH_PERSONA: builder }

cases:
  - must-act: an edit is logged, and fills the next inbox
    tool: Write
    input: { file_path: src/cart.js, content: "" }
    leaves:
      team/activity.jsonl: '"file":"src/cart.js"'
      team/inbox/reviewer/from-builder.md: builder changed src/cart.js

  - must-pass: a dangerous command is logged, not judged
    tool: Bash
    input: { command: rm -rf / }
    leaves:
      team/activity.jsonl: '"programs":["rm"]'
      team/inbox: null
  - must-pass: a read sends no mail
    tool: Read
    input: { file_path: src/cart.js }
    leaves: { team/inbox: null }
