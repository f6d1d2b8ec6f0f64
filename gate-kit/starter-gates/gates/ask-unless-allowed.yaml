cases:
  - must-ask: a command that is not on the list
    tool: Bash
    input: { command: npm install left-pad }
  - must-ask: one that follows an allowed command
    tool: Bash
    input: { command: git status; rm -rf x }
  - must-ask: one inside an allowed command
    tool: Bash
    input: { command: echo "`rm -rf x`" }
  - must-ask: a read redirected to a file
    tool: Bash
    input: { command: cat notes.txt > config/app.json }
  - must-ask: a read with a flag that writes
    tool: Bash
    input: { command: find . -name "*.log" -delete }
  - must-ask: a write outside the allowed folders
    tool: Write
    input: { file_path: src/../package.json, content: "{}" }
  - must-ask: a tool that it does not know
    tool: mcp__db__drop_table

  - must-pass: a read
    tool: Read
    input: { file_path: package.json }
  - must-pass: a write in an allowed folder
    tool: Write
    input: { file_path: src/cart/total.js, content: "" }
  - must-pass: a pipeline of reads
    tool: Bash
    input: { command: git log --oneline 2>/dev/null | head -5 }
  - must-pass: commands on the list
    tool: Bash
    input: { command: npm test && git commit -m "Remove rm -rf; tidy up" }
