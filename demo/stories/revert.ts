import type { RunSummary } from '@/domain/run'
import { gateVersion } from '../gate-identity'
import { addContext } from '../results'
import { type DemoGate, MADE_UP, type RepoName, repoPath, type Story } from '../studio'

const WIDENED_DAYS_AGO = 20
const REVERTED_DAYS_AGO = 9
const LEFT_BEHIND: RepoName = 'billing'

function isWidened(repo: RepoName, daysAgo: number): boolean {
  return daysAgo <= WIDENED_DAYS_AGO && (daysAgo > REVERTED_DAYS_AGO || repo === LEFT_BEHIND)
}

function scriptOn(repo: RepoName, daysAgo: number): string {
  return `#!/bin/sh
# Made up for the demo. Warns of an edit to a generated file.
file=$(jq -r .tool_input.file_path)
if head -5 "$file" | grep -qi '${isWidened(repo, daysAgo) ? 'gen' : '@generated'}'; then
  jq -n '{hookSpecificOutput: {hookEventName: "PreToolUse", additionalContext: "This file is generated."}}'
fi
`
}

const gate: DemoGate = {
  file: 'generated-files.sh',
  event: 'PreToolUse',
  matcher: 'Edit',
  repos: ['storefront', 'checkout-api', LEFT_BEHIND],
  since: 40,
  scriptOn,
  typicalMs: 18,
  decide: ({ input, session, random }) =>
    random.chance(isWidened(session.repo, session.daysAgo) ? 0.4 : 0.03) &&
    addContext(input, 'This file is generated.'),
}

/** A pattern was widened, flagged and taken back, in every repo but one. */
export const revert: Story = {
  gates: [gate],
  async afterwards({ api }) {
    const repo = 'storefront'
    const [narrow, wide] = [0, WIDENED_DAYS_AGO].map((daysAgo) => ({
      version: gateVersion(gate, daysAgo, repo),
      text: scriptOn(repo, daysAgo),
    }))
    await api('scripts', { repo: repoPath(repo), scripts: [narrow, wide] })
    const { runs } = await api<{ runs: RunSummary[] }>(
      `runs?version=${wide?.version}&verdict=fires&repo=${repo}&limit=2`,
    )
    const reason = 'It takes any file that mentions an agent or a legend for a generated one.'
    if (runs.length > 0) await api('flags', { reason, runIds: runs.map(({ id }) => id), by: MADE_UP })
  },
}
