files:
  articles/welcome.md: |
    ---
    reviewed: true
    ---
    Welcome.

cases:
  - must-block: an unreviewed article
    files: { articles/draft.md: A draft. }
    tool: Bash
    input: { command: git push }
    says: articles/draft.md
  - must-block: one two folders down
    files: { articles/en/2026/draft.md: A draft. }
    tool: Bash
    input: { command: npm test && npm run deploy }
  - must-block: a mark that says no
    files: { articles/draft.md: "---\nreviewed: false\n---\nreviewed: true" }
    tool: mcp__blog__publish_site

  - must-pass: everything reviewed
    files: { articles/en/second.md: "---\r\nreviewed-by: editor\r\n---\r\nHello." }
    tool: Bash
    input: { command: git push }
  - must-pass: a command that does not publish
    files: { articles/draft.md: A draft. }
    tool: Bash
    input: { command: git commit -m "Explain git push" }
  - must-pass: a written reason
    files: { articles/draft.md: A draft. }
    tool: Bash
    input: { command: "git push # bypass publish-review: this branch is not deployed" }
