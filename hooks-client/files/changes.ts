import { type ChokidarOptions, type FSWatcher, watch } from 'chokidar'
import { Bell } from './bell'

/**
 * Gathers the files that change at or beneath some paths, which need not exist yet. Some file systems report nothing,
 * so whoever uses this also looks for itself now and then.
 */
export class Changes {
  /** The system has refused a watch, as when it has none left. */
  hasFailed = false
  private readonly paths = new Set<string>()
  private readonly bell = new Bell()
  private readonly watcher: FSWatcher

  constructor(paths: string[], options: ChokidarOptions) {
    this.watcher = watch(paths, { ...options, atomic: false, ignorePermissionErrors: true })
      .on('all', (_event, path) => {
        this.paths.add(path)
        this.bell.ring()
      })
      .on('error', () => {
        this.hasFailed = true
      })
  }

  /** Those since it was last asked. Where there are none, it waits this long for one. */
  async take(patienceMs: number, signal: AbortSignal): Promise<string[]> {
    await this.bell.wait(patienceMs, signal)
    const paths = [...this.paths]
    this.paths.clear()
    return paths
  }

  close(): Promise<void> {
    return this.watcher.close()
  }
}
