import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { scratchDir } from './scratch'

const AS_ROOT = process.getuid?.() === 0
const UNSHARE = [...(AS_ROOT ? [] : ['--map-root-user']), '--mount']

/** Mounting needs Linux, and either root or user namespaces. */
export const CAN_MOUNT = spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0

const unmounts: (() => unknown)[] = []
afterAll(() => Promise.all(unmounts.map((unmount) => unmount())))

/** A real file system that can be filled, mounted where only commands that start with `enter` see it at `path`. */
export async function smallDisk(megabytes: number) {
  const path = scratchDir('disk')
  const mount = `mount -t tmpfs -o size=${megabytes}m,nr_inodes=0 none "$0" && echo && exec cat`
  const holder = spawn('unshare', [...UNSHARE, 'sh', '-c', mount, path])
  unmounts.push(() => holder.stdin.end())
  await once(holder.stdout, 'data')
  /** The same place, for this process. */
  const outside = `/proc/${holder.pid}/root${path}`
  const filler = join(outside, 'filler')
  return {
    path,
    outside,
    enter: ['nsenter', `--target=${holder.pid}`, '--mount', ...(AS_ROOT ? [] : ['--user', '--preserve-credentials'])],
    fill() {
      const chunk = Buffer.alloc(1 << 20)
      try {
        for (;;) appendFileSync(filler, chunk)
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error
      }
    },
    free: () => rmSync(filler),
  }
}
