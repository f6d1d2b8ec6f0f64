export const EDIT_TOOLS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit']

export const SHELL_TOOLS = ['Bash', 'PowerShell', 'Monitor']

export function isEditor(tool: string): boolean {
  return EDIT_TOOLS.includes(tool)
}

export function mcpServerOf(tool: string): string | undefined {
  return /^mcp__(.+?)__/.exec(tool)?.[1]
}

/** `Task` is the older name of `Agent`. */
export function startsSubagent(tool: string): boolean {
  return tool === 'Agent' || tool === 'Task'
}
