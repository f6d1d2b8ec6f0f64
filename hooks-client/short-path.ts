import { homedir } from 'node:os'
import { join } from 'node:path'

/** A path as it reads the same in every repo: from the project's root, or else from the home folder. */
export function shortPath(path: string, projectDir: string | null = null): string {
  const [project, home] = [projectDir && join(/* turbopackIgnore: true */ projectDir, '/'), join(homedir(), '/')]
  if (project && path.startsWith(project)) return path.slice(project.length)
  return path.startsWith(home) ? `~/${path.slice(home.length)}` : path
}
