import { join } from 'node:path'
import { writeFiles } from './scratch'

/** Installs mods, given as the bodies of their `register`, from a folder of the home. Returns the settings that enable them. */
export function installMods(home: string, mods: Record<string, string>) {
  const names = Object.keys(mods)
  const path = join(home, 'mod-market')
  const plugins = names.map((name) => ({ name, source: `./${name}` }))
  writeFiles(path, { '.claude-plugin/marketplace.json': { name: 'modders', owner: { name: 'test' }, plugins } })
  for (const [name, body] of Object.entries(mods)) {
    writeFiles(join(path, name), {
      '.claude-plugin/plugin.json': { name, version: '1.0.0' },
      'hooks/hooks.json': { modules: ['./register.js'] },
      'hooks/register.js': `export function register(on) {\n${body}\n}\n`,
    })
  }
  const each = (value: (name: string) => unknown) => Object.fromEntries(names.map((n) => [`${n}@modders`, value(n)]))
  const installs = each((name) => [{ scope: 'user', installPath: join(path, name), version: '1.0.0' }])
  writeFiles(home, { '.claude/plugins/installed_plugins.json': { version: 2, plugins: installs } })
  return {
    extraKnownMarketplaces: { modders: { source: { source: 'directory', path } } },
    enabledPlugins: each(() => true),
  }
}

/** Denies, crashes or rewrites, as the command tells it to. */
export const GUARD_MOD = `on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
  if (e.command.includes('deny')) return { deny: 'Not that one.' }
  if (e.command.includes('crash')) throw new Error('boom')
  return next(e.command.includes('rewrite') ? { ...e, command: 'echo rewritten' } : e)
})`
export const DRAWING_MOD = `on('ui.render', async ($, e, next) => next(e))`
