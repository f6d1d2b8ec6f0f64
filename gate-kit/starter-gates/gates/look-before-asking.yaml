cases:
  - must-warn: a question before any lookup
    tool: AskUserQuestion
    input: { questions: [{ question: Which port does the API use? }] }
  - must-warn: a question after edits alone
    earlier:
      - { tool: Write, input: { file_path: a.js, content: x } }
    tool: AskUserQuestion
    input: { questions: [{ question: Which port does the API use? }] }
  - must-warn: a turn that ends on a question
    message: Which port does the API use?

  - must-pass: a question after a search
    earlier:
      - { tool: WebSearch, input: { query: default port } }
    tool: AskUserQuestion
    input: { questions: [{ question: Which port do you prefer? }] }
  - must-pass: a question after a lookup in the shell
    earlier:
      - { tool: Bash, input: { command: cd api && grep -r PORT . } }
    message: Two ports are configured. Which one is live?
  - must-pass: a turn that asks nothing
    message: The API listens on 8080.
