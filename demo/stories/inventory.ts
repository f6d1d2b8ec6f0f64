import { gateName } from '@/core/gate-name'
import { pluginCommand } from '@/core/shell/plugin-command'
import type { SentInventory } from '@/core/wire/inventory'
import { DAY_MS } from '@/domain/days'
import { cannotStart, notExecutable } from '@/hooks-client/doctor/rules/not-executable'
import { gateCommand, gateVersion, pluginFolder } from '../gate-identity'
import { type DemoGate, REPOS, type RepoName, repoPath, type SentHandler, STUDIO_DAYS, type Story } from '../studio'
import { copiedToGemini, SHARED_REPO } from './shared-repo'
import { SPEND_CAP } from './spend-cap'

/** Deployed without the execute bit, and not wrapped. It has never run, so only the settings know of it. */
export const DEAD_GATE: DemoGate = {
  file: 'deploy-guard.sh',
  event: 'PreToolUse',
  matcher: 'Bash',
  repos: ['infra', 'status-page'],
  typicalMs: 0,
  decide: () => undefined,
}

const PLUGIN_HOOK: SentHandler = {
  event: 'Notification',
  command: pluginCommand('desktop', 'node "${CLAUDE_PLUGIN_ROOT}/hooks/desktop-notify.js"'),
  source: 'plugin',
  file: '~/studio-plugins/desktop/hooks/hooks.json',
  line: 8,
  version: '4be1c09d72aa',
  wrapped: false,
  obstacle: 'it runs from a git checkout, where an edit could make the next update fail',
}

function handlerOf(gate: DemoGate, repo: RepoName, index: number, now: number): SentHandler {
  const lastChange = Math.min(gate.since ?? STUDIO_DAYS, ...(gate.changed ?? []))
  return {
    event: gate.event,
    command: gateCommand(gate),
    matcher: gate.matcher,
    source: gate.plugin ? 'plugin' : 'project',
    file: gate.plugin ? `${pluginFolder(gate)}/hooks/hooks.json` : '.claude/settings.json',
    line: 9 + 9 * index,
    script: `${gate.plugin ? pluginFolder(gate) : '.claude'}/hooks/${gate.file}`,
    version: gateVersion(gate, 0, repo),
    modifiedAt: now - lastChange * DAY_MS,
    wrapped: true,
  }
}

function dead(handler: SentHandler): SentHandler {
  const { event, file, line, command, script } = handler
  const { kind, severities } = notExecutable
  const remark = {
    ...cannotStart(script ?? ''),
    kind,
    severity: severities[0],
    gate: gateName(command),
    event,
    file,
    line,
    fixable: true,
  }
  return { ...handler, wrapped: false, stoppedBy: kind, remarks: [remark] }
}

function handlersIn(repo: RepoName, gates: DemoGate[], now: number): SentHandler[] {
  const handlers = [...gates, DEAD_GATE]
    .filter((gate) => gate.repos.includes(repo))
    .map((gate, index) =>
      gate === DEAD_GATE ? dead(handlerOf(gate, repo, index, now)) : handlerOf(gate, repo, index, now),
    )
  // Someone has just edited the sandbox's copy of one guard.
  const edited = handlers.find(({ script }) => repo === 'sandbox' && script?.endsWith('no-force-push.sh'))
  if (edited) Object.assign(edited, { version: '9d03f6a1c5e8', modifiedAt: now })
  if (repo === SHARED_REPO) handlers.push(...copiedToGemini(handlers))
  if (repo === 'infra') handlers.push(SPEND_CAP)
  if (repo === 'dispatch') handlers.push(PLUGIN_HOOK)
  return handlers
}

/** What the scanner finds in each repo's settings. */
export const inventory: Story = {
  async afterwards({ gates, now, api }) {
    for (const repo of REPOS) {
      const handlers = handlersIn(repo, gates, now)
      const body: SentInventory = { repo: repoPath(repo), machine: 'studio', scannedAt: now, handlers }
      await api('inventory', body)
    }
  },
}
