import { statOrNull } from '../files/read-file'
import { pluginCopies, pluginFiles } from '../settings/plugins'
import { Scanner } from '../settings/scanner'
import { applyChanges } from './apply'
import { planRewrite } from './plan'
import { wrappedPlugins } from './wrapped-plugins'

const LOOK_EVERY_MS = 2000

/** An update replaces a plugin's files, wrapper and all. This puts it back, for the plugins that the owner wrapped. */
export class PluginRewrapper {
  private lookedAt = -Infinity
  /** For each plugin's folder, the files that held its hooks and their dates, when it was last dealt with. */
  private readonly seen = new Map<string, { paths: string[]; dates: string }>()

  /** Never throws: the runs of a plugin that stays unwrapped are still counted from transcripts. */
  look(): void {
    if (performance.now() - this.lookedAt < LOOK_EVERY_MS) return
    this.lookedAt = performance.now()
    try {
      for (const { configDir, id } of wrappedPlugins()) this.rewrap(configDir, id)
    } catch {}
  }

  private rewrap(configDir: string, id: string): void {
    for (const plugin of pluginCopies(id, configDir)) {
      const last = this.seen.get(plugin.root)
      if (last && last.dates === datesOf(last.paths)) continue
      const files = pluginFiles(plugin.root, id)
      const paths = [plugin.root, ...files.map(({ file }) => file)]
      // Noted first, so that a plugin that cannot be written holds up the others only once.
      this.seen.set(plugin.root, { paths, dates: datesOf(paths) })
      const project = { ...new Scanner(configDir).project(null), files }
      const { changes } = planRewrite('install', { configDir, files, projects: [project] })
      // `uninstall` may have run meanwhile.
      if (wrappedPlugins().some((wrapped) => wrapped.id === id && wrapped.configDir === configDir))
        applyChanges(changes)
    }
  }
}

function datesOf(paths: string[]): string {
  return paths.map((path) => statOrNull(path)?.ctimeMs).join()
}
