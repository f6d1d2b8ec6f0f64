import { closeSync, fsyncSync, mkdirSync, mkdtempSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

function flush(path: string): void {
  const descriptor = openSync(path, 'r')
  fsyncSync(descriptor)
  closeSync(descriptor)
}

/** Lends `work` an empty, private file in `dir`, which is gone afterwards unless `work` publishes it. */
export async function withDraft<Result>(dir: string, work: (draft: string) => Promise<Result>): Promise<Result> {
  mkdirSync(dir, { recursive: true, mode: 0o700 })
  const scratch = mkdtempSync(join(dir, '.gatewatch-draft-'))
  try {
    const draft = join(scratch, 'draft.db')
    writeFileSync(draft, '', { mode: 0o600 })
    return await work(draft)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

/** The file appears whole or not at all, even across a power cut. */
export function publish(draft: string, path: string): void {
  flush(draft)
  renameSync(draft, path)
  flush(dirname(path))
}
