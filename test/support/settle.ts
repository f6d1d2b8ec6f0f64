/**
 * A script to run last in a sandbox. That ends with its session, and would take with it the runs that nobody waits for.
 * A run's mark is missing for a moment as it starts, so the folder must be found empty twice.
 */
export const SETTLE = `#!/bin/sh
for look in 1 2; do
  while [ -n "$(ls ~/.gatewatch/spool/muted)" ]; do sleep 0.05; done
  sleep 0.1
done
`
