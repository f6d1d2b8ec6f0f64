files:
  .claude/memory/hosting.md: |
    ---
    supersedes: [Heroku, old-database.md]
    ---
    # Hosting
    Since March everything runs on Fly, with PostgreSQL.
  .claude/memory/old-database.md: |
    # MySQL
    Orders are stored in MySQL.
  .claude/memory/refunds.md: |
    # Refunds
    A refund over 100 euros needs a second approver.

cases:
  - must-add-context: a prompt that a note bears on
    message: Add a refund button.
    says: second approver
  - must-add-context: a fact that a note supersedes
    message: Deploy this to Heroku.
    says: '"Heroku", which .claude/memory/hosting.md supersedes'
  - must-add-context: a note that a newer one supersedes
    message: Back up MySQL.
    says: runs on Fly

  - must-pass: a prompt that no note bears on
    message: Rename the logo file, please.
