import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const open = new Set<string>()

function remove(dir: string): void {
  open.delete(dir)
  rmSync(dir, { recursive: true, force: true, maxRetries: 3 })
}

process.on('exit', () => open.forEach(remove))

export async function withScratchFolder<Result>(
  use: (dir: string) => Promise<Result>,
  parent = tmpdir(),
): Promise<Result> {
  mkdirSync(parent, { recursive: true })
  const dir = realpathSync(mkdtempSync(join(parent, 'gatewatch-')))
  open.add(dir)
  try {
    return await use(dir)
  } finally {
    remove(dir)
  }
}
