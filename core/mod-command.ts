/** A mod runs no command, so this stands for one. */
export function modCommand(plugin: string, event: string): string {
  return `mod ${plugin} ${event}`
}

export function parseModCommand(command: string): { plugin: string; event: string } | null {
  const [, plugin, event] = /^mod (\S+) ([a-z]+\.\w+)$/.exec(command) ?? []
  return plugin && event ? { plugin, event } : null
}
