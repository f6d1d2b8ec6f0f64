// Two plugins can have one command text, so a plugin's command is known, sent and stored under a line that names the
// plugin. To a shell that line is a comment.

const HEADING = /^# plugin ([\w.-]+)\n/

/** The name of the plugin with this id, `name@marketplace`, in characters that are safe in a shell and in YAML. */
export function pluginName(id: string): string {
  return id.replace(/(?<=.)@[^@]*$/, '').replace(/[^\w.-]/g, '-') || 'plugin'
}

export function pluginCommand(plugin: string | undefined, command: string): string {
  return plugin ? `# plugin ${plugin}\n${command}` : command
}

export function splitPluginCommand(text: string): { plugin: string | undefined; command: string } {
  const [heading = '', plugin] = HEADING.exec(text) ?? []
  return { plugin, command: text.slice(heading.length) }
}

export function usesPluginFolder(command: string): boolean {
  return command.includes('CLAUDE_PLUGIN_')
}

/** Claude Code fills these into the words of an exec-form hook. */
const PLACEHOLDER = /\$\{CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)\}/

/** Those of `handlers` whose command, with its placeholders filled in, could be `seen`; the closest fits only. */
export function writtenAs<Handler extends { command: string }>(seen: string, handlers: Handler[]): Handler[] {
  const { plugin, command } = splitPluginCommand(seen)
  const fits = handlers.flatMap((handler) => {
    const written = splitPluginCommand(handler.command)
    const closeness = plugin && plugin !== written.plugin ? 0 : closenessOf(written.command, command)
    return closeness > 0 ? [{ handler, closeness }] : []
  })
  const best = Math.max(...fits.map(({ closeness }) => closeness))
  return fits.filter(({ closeness }) => closeness === best).map(({ handler }) => handler)
}

/** How much of `seen` is written out; 0 where it is another command. */
function closenessOf(written: string, seen: string): number {
  if (written === seen) return Infinity
  const [first = '', ...rest] = written.split(PLACEHOLDER)
  const last = rest.pop()
  if (last === undefined || !seen.startsWith(first) || !seen.endsWith(last)) return 0
  let at = first.length
  for (const piece of rest) {
    const found = seen[at] === '/' ? seen.indexOf(piece, at + 1) : -1
    if (found < 0) return 0
    at = found + piece.length
  }
  return seen[at] === '/' && at < seen.length - last.length ? [first, ...rest, last].join('').length : 0
}
