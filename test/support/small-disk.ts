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

/** Runs `mounts`, with `path` as their `$0`, where only commands that start with `enter` see the effect. */
export async function privateMounts(mounts: string[], path: string, within: string[] = []) {
  const script = [...mounts, 'echo', 'exec cat'].join(' && ')
  const [file = '', ...args] = [...within, 'unshare', ...UNSHARE, 'sh', '-c', script, path]
  const holder = spawn(file, args)
  unmounts.push(() => holder.stdin.end())
  await once(holder.stdout, 'data')
  return {
    root: `/proc/${holder.pid}/root`,
    enter: ['nsenter', `--target=${holder.pid}`, '--mount', ...(AS_ROOT ? [] : ['--user', '--preserve-credentials'])],
  }
}

/** A real file system that can be filled, mounted where only commands that start with `enter` see it at `path`. */
export async function smallDisk(megabytes: number) {
  const path = scratchDir('disk')
  const { root, enter } = await privateMounts([`mount -t tmpfs -o size=${megabytes}m,nr_inodes=0 none "$0"`], path)
  /** The same place, for this process. */
  const outside = root + path
  const filler = join(outside, 'filler')
  return {
    path,
    outside,
    enter,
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
