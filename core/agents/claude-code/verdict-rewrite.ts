import { z } from 'zod'
import type { HookInput } from '../../wire/run'
import { toolKind } from './tools'
import { describeIssue, type HookOutput } from './verdict-output'

// Claude Code holds a rewrite to its tool's own schema. These are the fields that the SDK's types require, and the
// commonest of the rest. A rewrite for a tool that is not here, such as an MCP server's, is taken to fit.

const text = z.string()
const number = z.union([z.number(), z.string().regex(/^-?\d+(?:\.\d+)?$/, 'expected a number')])
const flag = z.union([z.boolean(), z.enum(['true', 'false'])])
const list = z.array(z.unknown())
const fields = (required: z.ZodRawShape, optional: z.ZodRawShape = {}) => z.object(optional).partial().extend(required)

const SHELL_INPUT = fields({ command: text }, { timeout: number, description: text, run_in_background: flag })
const AGENT_INPUT = fields({ description: text, prompt: text }, { subagent_type: text, model: text })

const INPUTS = new Map<unknown, z.ZodType>([
  ['Bash', SHELL_INPUT],
  ['PowerShell', SHELL_INPUT],
  ['Read', fields({ file_path: text }, { offset: number, limit: number })],
  ['Write', fields({ file_path: text, content: text })],
  ['Edit', fields({ file_path: text, old_string: text, new_string: text }, { replace_all: flag })],
  ['NotebookEdit', fields({ notebook_path: text, new_source: text })],
  ['Glob', fields({ pattern: text }, { path: text })],
  ['Grep', fields({ pattern: text }, { path: text, glob: text, head_limit: number })],
  ['WebFetch', fields({ url: text, prompt: text })],
  ['WebSearch', fields({ query: text }, { allowed_domains: list, blocked_domains: list })],
  ['Agent', AGENT_INPUT],
  ['Task', AGENT_INPUT],
])

const OUTPUTS = new Map<unknown, z.ZodType>([
  ['Bash', fields({ stdout: text, stderr: text, interrupted: z.boolean() })],
  ['Read', fields({ type: text, file: z.object({}) })],
  ['Write', fields({ type: text, filePath: text, content: text, structuredPatch: list })],
  ['Edit', fields({ filePath: text, oldString: text, newString: text, structuredPatch: list })],
  ['Glob', fields({ durationMs: z.number(), numFiles: z.number(), filenames: list, truncated: z.boolean() })],
  ['Grep', fields({ numFiles: z.number(), filenames: list })],
  ['WebFetch', fields({ bytes: z.number(), code: z.number(), codeText: text, result: text, url: text })],
  ['WebSearch', fields({ query: text, results: list, durationSeconds: z.number() })],
  ['Agent', fields({ status: text })],
])

/** A rewrite that takes effect, or one that does not fit: a bad input fails the call, and a bad output is dropped. */
export type Rewrite = { fits: true } | { fits: false; failsCall: boolean; problem: string }

/** Null where the output changes nothing. */
export function rewriteIn({ hookSpecificOutput: specific }: HookOutput, input: HookInput | undefined): Rewrite | null {
  if (!specific) return null
  const tool = input?.tool_name
  const checked = (field: string, value: unknown, schemas: typeof INPUTS): Rewrite => {
    const error = schemas.get(tool)?.safeParse(value).error
    if (!error) return { fits: true }
    const problem = `Its ${field} does not fit ${tool}. ${describeIssue(error)}`
    return { fits: false, failsCall: schemas === INPUTS, problem }
  }
  const { decision, updatedToolOutput, updatedMCPToolOutput, displayContent } = specific
  const granted = decision?.behavior === 'allow' ? decision.updatedInput : undefined
  // Beside a granted permission, an empty input stands for the one that was asked about.
  const updatedInput = granted && Object.keys(granted).length > 0 ? granted : specific.updatedInput
  if (updatedInput) return checked('updatedInput', updatedInput, INPUTS)
  if (updatedToolOutput !== undefined) return checked('updatedToolOutput', updatedToolOutput, OUTPUTS)
  const isMcp = typeof tool !== 'string' || toolKind(tool) === 'mcp'
  if (updatedMCPToolOutput !== undefined && isMcp) return { fits: true }
  return displayContent === undefined || displayContent === input?.delta ? null : { fits: true }
}
