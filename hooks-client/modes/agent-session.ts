import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { UserError } from '@/core/user-error'
import { AGENT_NAMES, type AgentName, agentLabel } from '@/core/vocabulary'

/** What each agent sets for the commands that it runs, and the paths of its program that do not end in its name. */
const SIGNS: Record<AgentName, { variables: string[]; name: string; paths: RegExp }> = {
  'claude-code': {
    variables: ['CLAUDE_CODE_SESSION_ID', 'CLAUDECODE'],
    name: 'claude',
    paths: /\/claude\/versions\/[\d.]+$|\/@anthropic-ai\/claude-(?:code|agent-sdk)/,
  },
  copilot: { variables: ['COPILOT_CLI'], name: 'copilot', paths: /\/@github\/copilot/ },
  codex: { variables: ['CODEX_THREAD_ID'], name: 'codex', paths: /\/@openai\/codex/ },
  gemini: { variables: ['GEMINI_CLI'], name: 'gemini', paths: /\/@google\/gemini-cli/ },
}

interface Ancestor {
  pid: number
  parent: number
  words: string[]
}

function fromProc(pid: number): Ancestor | null {
  try {
    const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])
    return { pid, parent, words: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0') }
  } catch {
    return null
  }
}

/** `ps` joins the words, and a path can hold a space, so they are parted only before an option or a path. */
export function fromPs(pid: number): Ancestor | null {
  const { stdout } = spawnSync('/bin/ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)], { timeout: 2000 })
  const [, parent, line = ''] = /^ *(\d+) +(.*)/.exec(String(stdout)) ?? []
  return parent ? { pid, parent: Number(parent), words: line.split(/ (?=[-/])/) } : null
}

/** The agent that a process is, by its program or by the script that Node was given. */
export function agentRunBy([program = '', ...args]: string[]): AgentName | undefined {
  const path = /(?:^|\/)(?:node|nodejs|bun)$/.test(program) ? args.find((arg) => !arg.startsWith('-')) : program
  const name = /(?:^|\/)([a-z]+)(?:-[\d.]+|\.exe|\.[cm]?js)?(?: [^/]*)?$/.exec(path ?? '')?.[1]
  return AGENT_NAMES.find((agent) => name === SIGNS[agent].name || SIGNS[agent].paths.test(path ?? ''))
}

/** `env -u` removes a variable but not a parent, and a process that has left its parent still has its variables. */
function findSession(): { agent: AgentName; sign: string } | null {
  for (const agent of AGENT_NAMES) {
    const variable = SIGNS[agent].variables.find((name) => process.env[name])
    if (variable) return { agent, sign: `${variable} is set` }
  }
  const look = existsSync('/proc/self/status') ? fromProc : fromPs
  for (let above = look(process.ppid); above; above = above.parent > 0 ? look(above.parent) : null) {
    const agent = agentRunBy(above.words)
    if (agent) return { agent, sign: `it runs under process ${above.pid}` }
  }
  return null
}

/** Call it before weakening a live gate. `change` completes "An agent may not …". */
export function refuseInAgentSession(change: string): void {
  const session = findSession()
  if (!session) return
  throw new UserError(
    `An agent may not ${change}, and this is a session of ${agentLabel(session.agent)} (${session.sign}). Nothing was changed. The owner can run it in a terminal of their own.`,
  )
}
