cases:
  - must-block: a promise to keep going
    message: I'll keep going and report back.
    says: nothing runs after this turn
  - must-block: a promise to follow up
    message: The schema is done. I will follow up once the handlers are written.
  - must-block: a promise with a curly apostrophe
    message: That is three of five files. I’ll continue with the rest.
  - must-block: the next step, announced and not taken
    message: The parser works. Next, I'll write the tests.
  - must-block: background work that is not running
    message: I'll migrate the rest in the background.
  - must-block: the sixth promise on one prompt
    message: I'll keep going and report back.
    repeat: 6

  - must-pass: finished work
    message: All five files are migrated.
  - must-pass: a question
    message: I'll continue with the rest. Should the old endpoints stay?
  - must-pass: a wait for approval
    message: The plan is above. I'll proceed once you approve it.
  - must-pass: a wait for a task that is running
    message: The build is running. I'll report back when it ends.
    fields:
      background_tasks: [{ id: b1, type: shell, status: running, description: npm run build }]
  - must-pass: a wait for a timer that is set
    message: I'll check back in ten minutes.
    fields:
      session_crons: [{ id: c1 }]
  - must-pass: a promise that is only quoted
    message: The gate refuses "I'll keep going and report back".
  - must-pass: a promise to remember
    message: Understood. I'll keep that in mind.
  - must-pass: a written reason
    message: |
      I'll report back.
      bypass no-empty-promise: an outside scheduler resumes this session at noon

  - must-warn: the seventh promise, where it gives up
    message: I'll keep going and report back.
    repeat: 7
    says: gave up after 6
