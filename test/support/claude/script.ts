export type Block = string | { tool: string; input?: object; id?: string }
/** One reply of the model. */
export type Turn = Block | Block[] | { error: { status: number; type: string; message: string } }

/** What the user does between two prompts: writes a file, or waits for one to appear. */
export type Chore = { write: string; text: string } | { awaits: string }

export interface Script {
  /** What the user types, each after the turn before it has ended. */
  prompts?: (string | Chore)[]
  /** The model's replies. After the last it says "Done." */
  turns?: Turn[]
  /** Replies for a subagent or a prompt hook, under a text that its prompt contains. */
  threads?: Record<string, Turn[]>
  allowedTools?: string[]
  permissionMode?: string
  args?: string[]
  env?: Record<string, string>
  /** Node's arguments for a server that the session can reach. It is ready once it has printed an address. */
  sidecar?: string[]
  /** A program of the project's to run once the CLI has exited, before the sandbox ends. */
  afterwards?: string
  /** A shell that stands in for `/bin/sh`, in this session alone. */
  sh?: string
  /** Replies of http hooks by path, served at `http://127.0.0.1:8787`. */
  httpHooks?: Record<string, { status?: number; body?: unknown }>
}

export interface SessionPlan {
  cli: string
  project: string
  home: string
  script: Script
}
