import { agent } from '@/core/agents'
import { isShellCommand } from '@/core/gate-name'
import { parseModCommand } from '@/core/mod-command'
import { invocations } from '@/core/shell/invocations'
import { splitPluginCommand } from '@/core/shell/plugin-command'
import { shellQuote, singleQuoted } from '@/core/shell/programs'
import { DEFAULT_AGENT, type HookSource, type Role } from '@/core/vocabulary'
import { gateCommandLine } from '../command-line'
import { fenced } from '../recorded-text'

/** A gate as one repo has it. */
export interface GateCopy {
  repo: string
  /** The repo's main checkout. Null where a sender gave only a name. */
  dir: string | null
  script: string | null
  command: string
  /** Its name in the settings, which the owner may since have changed on the dashboard. */
  name: string
  agent: string
  /** Null where no scan has seen it. */
  source: HookSource | null
}

export interface Fix {
  gate: string
  role: Role
  /** Set where gates on several events share the name. */
  event: string | null
  copy: GateCopy
  /** Whether `cases` has anything to write. */
  hasLabels: boolean
}

const PLACEHOLDER = 'NEW-COMMAND'
/** A launcher, a path and plain arguments. Any sender can record a command, and an agent will run what the task says. */
const PLAIN_START = /^(?:[\w.]+ ){0,2}((?:"[^"`()\\\n]*"|'[^'\n]*'|[\w${}~./@+-])+)(?: [\w.=/:,-]+)*$/

function pathWord(path: string): string {
  return path.startsWith('~/') ? `~/${singleQuoted(path.slice(2))}` : singleQuoted(path)
}

/** A copy of the script beside it, where it finds all that the script does, and the command that starts that. */
function candidateFor({ script, command: named }: GateCopy): { script: string; command: string } | null {
  const { command } = splitPluginCommand(named)
  const file = script?.slice(script.lastIndexOf('/') + 1)
  const path = PLAIN_START.exec(command)?.[1]?.replace(/["']$/, '')
  if (!script || !file || !path?.endsWith(file) || !invocations(command)[0]?.isScript) return null
  const next = file.replace(/(?<=.)(\.\w+)?$/, '.next$1')
  const at = command.indexOf(path) + path.length - file.length
  return {
    script: script.slice(0, -file.length) + next,
    command: command.slice(0, at) + next + command.slice(at + file.length),
  }
}

function shell(...lines: (string | false | null)[]): string {
  return fenced(lines.filter(Boolean).join('\n'), 'sh')
}

function stepsInsideAgent({ gate, copy }: Fix): string[] {
  const what = parseModCommand(copy.command)
    ? 'a mod: change its plugin’s source'
    : 'no shell command: change its entry in the settings'
  return [
    `This gate is ${what}. Only the agent can run it, so Gatewatch cannot rehearse the change. Try the calls below in a new session, then see what it did:`,
    shell(`gatewatch blocks --gate ${shellQuote(gate)} --verdict all`),
  ]
}

/** The folder to give `trial`: this repo, or none for the user's own settings. Null where it cannot add a candidate. */
function trialFolder({ command, source, script, dir, agent: ranBy }: GateCopy): string | null {
  if (splitPluginCommand(command).plugin || ranBy === 'codex') return null
  if (source === null) return script && dir && !script.startsWith(`${dir}/`) ? '' : ' .'
  if (source === 'user') return ''
  return source === 'project' || source === 'local' ? ' .' : null
}

/** Markdown: how to make a fix beside the live gate, and prove it. */
export function fixSteps(fix: Fix): string[] {
  const { gate, role, event, copy, hasLabels } = fix
  if (!isShellCommand(copy.command)) return stepsInsideAgent(fix)
  const candidate = candidateFor(copy)
  const withCandidate = `--command ${candidate ? singleQuoted(candidate.command) : PLACEHOLDER}`
  const setUp = [
    copy.dir && `cd ${singleQuoted(copy.dir)}`,
    candidate && copy.script && `cp -p ${pathWord(copy.script)} ${pathWord(candidate.script)}`,
    hasLabels && gateCommandLine('cases', gate),
  ].filter(Boolean)
  const edit = candidate
    ? 'Make the change in that copy'
    : `Write the fix apart from it, and put the command that starts it for ${PLACEHOLDER}`
  const underAgent = copy.agent === DEFAULT_AGENT ? '' : ` --agent ${shellQuote(copy.agent)}`
  // Each replayed input would be logged or handed on again.
  const canReplay = role !== 'logger' && role !== 'relay'
  const folder = trialFolder(copy)
  return [
    'Leave the live gate as it is, and work in the repo’s main checkout.',
    ...(setUp.length > 0 ? [shell(...setUp)] : []),
    `${edit}. Add cases of your own in both directions, in \`${agent.casesFolder}\`. Then prove it: \`test\` fails on a wrong verdict${canReplay ? ', and `replay` when a true catch is lost' : ''}.`,
    shell(
      `gatewatch test --gate ${shellQuote(copy.name)}${underAgent} ${withCandidate}`,
      canReplay &&
        `${gateCommandLine('replay', gate)}${event ? ` --event ${shellQuote(event)}` : ''} ${withCandidate} --yes`,
    ),
    ...(canReplay && folder !== null
      ? [
          'Last, run it beside the live gate, without effect. The owner makes it live once the evidence is in.',
          shell(`${gateCommandLine('trial', copy.name)}${folder} ${withCandidate} --yes`),
        ]
      : ['This gate cannot have a candidate on trial, so hand the fix to the owner.']),
  ]
}
