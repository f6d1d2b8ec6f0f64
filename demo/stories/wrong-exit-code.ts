import { REPOS, type Story } from '../studio'

/** A guard that means to block, and exits with 1. */
export const wrongExitCode: Story = {
  gates: [
    {
      file: 'no-skip-verify.sh',
      event: 'PreToolUse',
      matcher: 'Bash',
      repos: REPOS.slice(0, 6),
      typicalMs: 11,
      decide: ({ subject }) =>
        subject.includes('--no-verify') && { exitCode: 1, stderr: 'BLOCKED: --no-verify skips the commit checks.\n' },
    },
  ],
}
