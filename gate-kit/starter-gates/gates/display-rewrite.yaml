cases:
  - must-rewrite: characters in the table
    message: Done — it’s “live”…
    says: Done -- it's

  - must-pass: text with none of them
    message: Plain text, 日本語 and 🎉
  - must-pass: an empty piece
    message: ""
  - must-pass: empty input
    stdin: ""
  - must-pass: malformed input
    stdin: '{"delta": "cut off'
