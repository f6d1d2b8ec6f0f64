# These cases need python3. Add the like for .ts or .go if the project has that compiler.
cases:
  - must-block: Python that does not compile
    files: { src/cart.py: "def total(:" }
    tool: Write
    input: { file_path: src/cart.py, content: "def total(:" }
    says: SyntaxError

  - must-pass: Python that compiles
    files: { src/cart.py: total = 1 }
    tool: Edit
    input: { file_path: src/cart.py, old_string: "0", new_string: "1" }
    leaves: { src/__pycache__: null }
  - must-pass: a file of another kind
    files: { notes.md: "def total(:" }
    tool: Write
    input: { file_path: notes.md, content: "def total(:" }
  - must-pass: a written reason
    files: { src/cart.py: "def {{ name }}():", verify-edit.bypass: This file is a template. }
    tool: Write
    input: { file_path: src/cart.py, content: "def {{ name }}():" }
