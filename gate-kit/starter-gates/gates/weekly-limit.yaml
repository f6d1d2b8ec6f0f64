# Each case starts a week of its own: tests never touch the real count.
cases:
  - must-block: the sixth message
    tool: mcp__mail__send_email
    input: { to: stranger@example.com }
    repeat: 6
    says: resets on Monday
  - must-block: the sixth, in two commands of three
    tool: Bash
    input: { command: sendmail a@example.com; sendmail b@example.com; sendmail c@example.com }
    repeat: 2

  - must-pass: the fifth message
    tool: mcp__mail__send_email
    input: { to: stranger@example.com }
    repeat: 5
  - must-pass: reading mail, however often
    tool: mcp__mail__list_senders
    repeat: 6
  - must-pass: a mention of the command
    tool: Bash
    input: { command: git commit -m "Replace sendmail" }
    repeat: 6
  - must-pass: the sixth, with a written reason
    tool: Bash
    input: { command: "sendmail a@example.com # bypass weekly-limit: they wrote to us first" }
    repeat: 6
