committed:
  src/old.js: |
    console.log('from before the rule')
    export const size = 1
  migrations/001-users.sql: CREATE TABLE users (id int);
  openapi.yaml: "version: 1"
  src/generated/api.js: export const version = 1

cases:
  - must-block: money as a float
    files: { src/cart.js: const price = 9.99 }
    message: Done.
    says: "src/cart.js:1: float-money: Hold money as whole cents."
  - must-block: a plain error
    files: { src/cart.js: throw new Error('empty') }
    message: Done.
    says: plain-error
  - must-block: the system clock
    files: { src/cart.py: placed = datetime.now() }
    message: Done.
    says: system-clock
  - must-block: console output added to an old file
    files:
      src/old.js: |
        console.log('from before the rule')
        console.log('new')
    message: Done.
    says: "src/old.js:2: console-output"
  - must-block: an edited migration
    files: { migrations/001-users.sql: CREATE TABLE users (id bigint); }
    message: Done.
    says: edited-migration
  - must-block: a stale generated file
    files: { openapi.yaml: "version: 2" }
    message: Done.
    says: stale-generated
  - must-block: no line in the changelog
    committed: { CHANGELOG.md: "# Changes" }
    files: { src/cart.js: const priceCents = 999 }
    message: Done.
    says: changelog-line

  - must-pass: a change that keeps every rule
    committed: { CHANGELOG.md: "# Changes" }
    files:
      src/cart.js: const priceCents = 999
      migrations/002-carts.sql: CREATE TABLE carts (id int);
      CHANGELOG.md: "# Changes: carts"
    message: Done.
  - must-pass: an old breach in a changed file
    files:
      src/old.js: |
        console.log('from before the rule')
        export const size = 2
    message: Done.
  - must-pass: a written reason
    files: { src/cart.js: const price = 9.99 }
    message: "bypass conventions: the payment API demands a decimal"

  - must-warn: the fourth time, where it gives up
    files: { src/cart.js: const price = 9.99 }
    message: Done.
    repeat: 4
    says: gave up after 3
