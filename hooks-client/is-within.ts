import { join } from 'node:path'

/** Whether an absolute path is a folder or lies beneath it. /work/shop-admin is not within /work/shop. */
export function isWithin(folder: string, path: string): boolean {
  return join(path, '/').startsWith(join(folder, '/'))
}
