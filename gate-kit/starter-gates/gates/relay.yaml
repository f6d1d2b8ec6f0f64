# Under test the relay logs a hand-over but starts no session.
env: { GATEWATCH_PERSONA: builder, RELAY_HOP: "0" }
files: { team/inbox/reviewer/from-builder.md: builder changed src/cart.js }

cases:
  - must-act: hands over when the next inbox has mail
    message: Done.
    leaves: { team/relay.log: "hop 1: builder -> reviewer" }
  - must-warn: stops at the hop limit
    env: { RELAY_HOP: "4" }
    message: Done.
    leaves: { team/relay.log: null }

  - must-pass: does nothing while stop_hook_active is set
    message: Done.
    fields: { stop_hook_active: true }
    leaves: { team/relay.log: null }
  - must-pass: does nothing when the next inbox is empty
    env: { GATEWATCH_PERSONA: reviewer }
    message: Done.
    leaves: { team/relay.log: null }
