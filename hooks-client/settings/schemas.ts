import { z } from 'zod'

// What Claude Code 2.1.358 refuses, from trying it. A setting that is not listed here is taken to be valid.

const common = z.object({
  if: z.string().optional(),
  timeout: z.number().positive().optional(),
  statusMessage: z.string().optional(),
  once: z.boolean().optional(),
})
const onFailure = z.enum(['block', 'continue']).optional()

export const handlerSchema = z.discriminatedUnion(
  'type',
  [
    common.extend({
      type: z.literal('command'),
      command: z.string(),
      args: z.array(z.string()).optional(),
      shell: z.enum(['bash', 'powershell']).optional(),
      async: z.boolean().optional(),
      asyncRewake: z.boolean().optional(),
      onFailure,
    }),
    common.extend({ type: z.literal('http'), url: z.url(), onFailure }),
    common.extend({ type: z.literal('mcp_tool'), server: z.string(), tool: z.string(), onFailure }),
    common.extend({ type: z.enum(['prompt', 'agent']), prompt: z.string() }),
  ],
  { error: 'expected "command", "http", "mcp_tool", "prompt" or "agent"' },
)

export const groupSchema = z.object({
  matcher: z.string().optional(),
  hooks: z.array(z.unknown(), { error: 'expected a list; a handler goes inside {"hooks": [...]}' }),
})

const list = z.array(z.unknown()).optional()
const record = z.record(z.string(), z.unknown())
const PERMISSION_MODES = ['acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'manual', 'plan']

export const settingsSchema = z
  .object({
    env: record,
    permissions: z.object({
      allow: list,
      ask: list,
      deny: list,
      additionalDirectories: list,
      defaultMode: z.enum(PERMISSION_MODES).optional(),
    }),
    enabledPlugins: z.record(z.string(), z.union([z.boolean(), z.array(z.string())], 'expected true or false')),
    statusLine: z.object({ type: z.literal('command') }),
    sandbox: record,
    cleanupPeriodDays: z.number().positive(),
    enabledMcpjsonServers: list,
    model: z.string(),
    language: z.string(),
    outputStyle: z.string(),
    apiKeyHelper: z.string(),
    disableAllHooks: z.boolean(),
    allowManagedHooksOnly: z.boolean(),
    includeCoAuthoredBy: z.boolean(),
    alwaysThinkingEnabled: z.boolean(),
    enableAllProjectMcpServers: z.boolean(),
  })
  .partial()
