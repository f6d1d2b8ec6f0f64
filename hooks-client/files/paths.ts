import { homedir } from 'node:os'
import { join } from 'node:path'

/** Whether an absolute path is a folder or lies beneath it. /work/shop-admin is not within /work/shop. */
export function isWithin(folder: string, path: string): boolean {
  return join(path, '/').startsWith(join(folder, '/'))
}

/** A path as it reads the same in every repo: from the project's root, or else from the home folder. */
export function shortPath(path: string, projectDir: string | null = null): string {
  const [project, home] = [projectDir && join(/* turbopackIgnore: true */ projectDir, '/'), join(homedir(), '/')]
  if (project && path.startsWith(project)) return path.slice(project.length)
  return path.startsWith(home) ? `~/${path.slice(home.length)}` : path
}

/** A path inside the built package. Bundles sit one folder below `dist`; this source file sits two below the root. */
export function distPath(...parts: string[]): string {
  return join(import.meta.dirname, import.meta.filename.endsWith('.ts') ? '../../dist' : '..', ...parts)
}
