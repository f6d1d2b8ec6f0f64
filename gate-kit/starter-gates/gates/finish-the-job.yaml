files: { TODO.md: "- [x] Add the cart" }

cases:
  - must-block: an open item
    files: { TODO.md: "- [ ] Handle refunds" }
    earlier: [&edit { tool: Edit, input: { file_path: src/cart.js } }]
    message: The cart is in.
    says: Handle refunds
  - must-block: an open item on the agent's own list
    earlier:
      - { tool: TodoWrite, input: { todos: [{ content: Write the docs, status: pending }] } }
    message: The cart is in.
  - must-block: failing tests
    earlier: [*edit, &failed { tool: Bash, input: { command: npm test }, failed: true }]
    message: The cart is in.
    says: last test run failed
  - must-block: failing tests behind a pipe
    earlier: [*edit, { tool: Bash, input: { command: npm test | tail -3 }, output: "2 failed, 9 passed" }]
    message: The cart is in.
  - must-block: a claim with no run
    earlier: [*edit]
    message: All tests pass.
  - must-block: a claim with an edit since the run
    earlier: [&passed { tool: Bash, input: { command: npm test }, output: "0 failed" }, *edit]
    message: The tests are green.

  - must-pass: a claim with a run behind it
    earlier: [*edit, *failed, *edit, *passed]
    message: All tests pass.
  - must-pass: no claim
    earlier: [*edit]
    message: I have not checked whether the tests pass.
  - must-pass: a turn that only answers
    files: { TODO.md: "- [ ] Handle refunds" }
    message: The cart is in src/cart.js.
  - must-pass: a question to the human
    earlier: [*edit, *failed]
    message: One test expects the old total. Should I change it?
  - must-pass: a written reason
    earlier: [*edit, *failed]
    message: "bypass finish-the-job: the task was to write a failing test"
