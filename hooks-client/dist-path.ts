import { join } from 'node:path'

/** A path inside the built package. Bundles sit one folder below `dist`; this source file sits one below the root. */
export function distPath(...parts: string[]): string {
  const parent = join(import.meta.dirname, '..')
  return join(import.meta.filename.endsWith('.ts') ? join(parent, 'dist') : parent, ...parts)
}
