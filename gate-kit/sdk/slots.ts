import { createHash } from 'node:crypto'
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CASES_DIR } from '@/core/agents/claude-code/paths'
import { repoRootOf } from '@/hooks-client/repos/repo'
import { projectDir, scriptName } from './surroundings'

const KEEP_MS = 15 * 24 * 60 * 60 * 1000

/** A repo's worktrees share one folder, so that a limit holds across them. Tests and replays bring their own. */
function stateDir(): string {
  const dir = process.env.GATEWATCH_GATE_STATE || join(repoRootOf(projectDir()), CASES_DIR, '.state')
  if (mkdirSync(dir, { recursive: true })) writeFileSync(join(dir, '.gitignore'), '*\n')
  return dir
}

function slotName(counter: string): string {
  return `${scriptName()}.${createHash('sha256').update(counter).digest('hex').slice(0, 16)}`
}

/**
 * Takes the next of a counter's `limit` slots and gives its number, or null when all are taken. A slot is a file, and
 * only one process can create it, so parallel calls need no lock and a killed one leaves none behind.
 */
export function takeSlot(counter: string, limit: number): number | null {
  const dir = stateDir()
  for (let slot = 1; slot <= limit; slot++) {
    try {
      writeFileSync(join(dir, `${slotName(counter)}.${slot}`), '', { flag: 'wx' })
      if (slot === 1) forgetOldSlots(dir)
      return slot
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    }
  }
  return null
}

export function releaseSlot(counter: string, slot: number): void {
  rmSync(join(stateDir(), `${slotName(counter)}.${slot}`), { force: true })
}

function forgetOldSlots(dir: string): void {
  for (const name of readdirSync(dir).filter((file) => file.startsWith(`${scriptName()}.`))) {
    const takenAt = statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
    if (Date.now() - takenAt > KEEP_MS) rmSync(join(dir, name), { force: true })
  }
}
