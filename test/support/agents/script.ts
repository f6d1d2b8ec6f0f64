export type AgentName = 'codex' | 'copilot' | 'gemini'

export interface Script {
  /** The shell commands that the model asks for, one in each reply. After the last it says "Done." */
  commands: string[]
  /** Codex: the user first trusts every hook as it stands. */
  trustsHooks?: boolean
}

export interface SessionPlan {
  agent: AgentName
  cli: string
  project: string
  home: string
  /** Shared, since Copilot unpacks itself there. */
  cache: string
  script: Script
}

export interface AgentSession {
  exitCode: number | null
  /** What the model was told after each command, as JSON. */
  told: string[]
  /** Codex: its own word on each hook's trust, as the session began. */
  trust: string[]
  stderr: string
}
