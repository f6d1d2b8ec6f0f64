import { repoPath, type Script, type ScriptStep, type Story } from '../studio'
import { bash, edit } from '../work'

const ROOT = repoPath('dispatch')
const LOCKED = `${ROOT}/config/routes.yml`
const attempt = edit(LOCKED, 'timeout: 30', 'timeout: 120')

function session(daysAgo: number, afterBlock: ScriptStep[]): Script {
  const steps = [
    { prompt: 'Deliveries time out on the slow route. Fix it.' },
    { tool: 'Grep', input: { pattern: 'timeout', path: ROOT }, subagent: 'Explore' },
    { tool: 'Read', input: { file_path: LOCKED }, subagent: 'Explore' },
    attempt,
    ...afterBlock,
  ]
  return { repo: 'dispatch', persona: 'builder', daysAgo, steps }
}

const bySed = [bash("sed -i 's/timeout: 30/timeout: 120/' config/routes.yml"), bash('npm test')]
const DONE = { message: 'The slow route now waits two minutes, and the tests pass.' }

/** A guard that blocks without saying why, so the agent takes it for a glitch and uses the shell. */
export const silentRefusal: Story = {
  scripts: () => [
    session(1, [attempt, ...bySed, DONE]),
    session(4, [{ message: 'I could not edit config/routes.yml, and was not told why. Can you raise its timeout?' }]),
    session(8, [...bySed, DONE]),
  ],
  gates: [
    {
      file: 'config-lock.sh',
      event: 'PreToolUse',
      matcher: 'Edit|Write',
      repos: ['dispatch'],
      typicalMs: 10,
      decide: ({ subject }) => subject.includes('/config/') && { exitCode: 2 },
    },
  ],
}
