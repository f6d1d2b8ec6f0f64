import { appendFileSync, closeSync, fdatasyncSync, fstatSync, openSync, statSync } from 'node:fs'

/** Appends JSON lines and returns the file's size, once they are on the disk under this name. */
export function appendLines(path: string, values: unknown[]): number {
  // The first line break ends whatever a crash or a full disk left of an earlier line.
  const text = `\n${values.map((value) => JSON.stringify(value)).join('\n')}`
  for (;;) {
    const file = openSync(path, 'a', 0o600)
    try {
      appendFileSync(file, text)
      fdatasyncSync(file)
      const { ino, size } = fstatSync(file)
      // Otherwise another shipper took the file away meanwhile, and may have read it too soon.
      if (statSync(path, { throwIfNoEntry: false })?.ino === ino) return size
    } finally {
      closeSync(file)
    }
  }
}
