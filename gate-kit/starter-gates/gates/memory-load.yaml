cases:
  - must-add-context: a note that is always wanted
    files: { .claude/memory/style.md: "---\nalways: true\n---\nWrite British English." }
    says: Write British English.
  - must-add-context: a note about a changed file
    committed:
      src/checkout.js: old
      .claude/memory/checkout.md: Prices include tax.
    files: { src/checkout.js: new }
    says: Prices include tax.
  - must-add-context: an unrelated note, by name only
    files: { .claude/memory/zebras.md: They are striped. }
    says: "Not loaded: .claude/memory/zebras.md"

  - must-pass: no notes
    files: { .claude/memory/.gitkeep: "" }
