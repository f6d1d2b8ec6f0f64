import { relative } from 'node:path'
import { STARTER_GATES } from '@/core/starter-gates'
import type { AgentName } from '@/core/vocabulary'
import { projectAt } from '@/gate-kit/gate-tests/find-project'
import { applyAddition, planAddition } from '@/gate-kit/starter-gates/plan-addition'
import { refuseInAgentSession } from '@/hooks-client/modes/agent-session'
import { recordingModes } from '@/hooks-client/modes/record-change'
import { rememberRepos } from '@/hooks-client/repos/known-repos'
import { Scanner } from '@/hooks-client/settings/scanner'
import { setUpTap } from '@/hooks-client/tap/install-tap'
import { confirmChange } from '../prompts'
import { colors, say } from '../terminal'

export async function addGate(
  name: string | undefined,
  dir: string | undefined,
  { yes, agent, trial }: { yes?: boolean; agent?: AgentName; trial?: boolean },
): Promise<void> {
  if (name === undefined) return listStarters()
  const projectDir = projectAt(dir)
  const addition = planAddition(name, projectDir, agent, trial)
  const { script, newFiles, settings, wrapped, notes } = addition
  if (newFiles.length === 0 && !settings) return console.log(`${name} is already here. Nothing was changed.`)

  // The agent could have written that script, and a hook can approve or rewrite a call.
  if (settings && addition.isEdited) refuseInAgentSession(`wire a ${name} script that is not the one Gatewatch ships`)

  say(`In ${projectDir}:`)
  for (const { file } of newFiles) console.log(`  ${colors.green('write')} ${relative(projectDir, file)}`)
  if (!newFiles.some(({ file }) => file === script)) console.log(`  keep  ${relative(projectDir, script)}`)
  if (settings)
    console.log(
      `  ${colors.green('add')}   ${settings.entries.join(' and ')} to ${relative(projectDir, settings.file)}`,
    )
  for (const note of notes) console.log(`  ${colors.yellow('note')}  ${note}`)
  if (!yes && !(await confirmChange(`add ${name}`))) return
  if (trial && settings) {
    setUpTap()
    rememberRepos([projectDir])
    await recordingModes({ projects: new Scanner().projects(projectDir) }, () => applyAddition(addition))
    console.log(`${name} is on trial: it runs and is recorded, without effect, until \`gatewatch enforce ${name}\`.`)
  } else applyAddition(addition)
  console.log(
    `Added ${name}. Its options are at the top of the script, and \`gatewatch test${agent ? ` --agent ${agent}` : ''}\` runs its cases.`,
  )
  const install = `gatewatch install .${agent === 'codex' ? ' --agent codex' : ''}`
  if (!wrapped) console.log(`To record its runs, wrap it with \`${install}\` in that repo.`)
}

function listStarters(): void {
  const width = Math.max(...STARTER_GATES.map(({ name }) => name.length))
  for (const { name, summary } of STARTER_GATES) console.log(`${colors.bold(name.padEnd(width))}  ${summary}`)
  console.log('\nWrite one into this repo with `gatewatch add NAME`.')
}
