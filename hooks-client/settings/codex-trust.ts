import { codexSetup, trustHash, trustKeyEnd } from '@/core/agents/codex/hook-files'
import { memoize } from '@/core/memoize'
import { statePath } from '../files/home'
import { realPathOf, statOrNull } from '../files/read-file'
import { writeStateFile } from '../files/state-file'
import { type Handler, type Stop, valueAt } from './hook-file'
import type { OtherFile } from './read-other-hooks'

const MARK = 'uses-codex'

/** Whoever asks for Codex's hooks to be wrapped uses Codex, whether or not it has made its folder yet. */
export function noteCodexInUse(): void {
  writeStateFile(MARK, '')
}

/** The hooks that Codex skips on this machine. None where it is not used: they are then a colleague's affair. */
export function codexStops(handlers: Handler[], files: OtherFile[]): Map<Handler, Stop> {
  const stops = new Map<Handler, Stop>()
  const config = files.find(({ source, file }) => source === 'user' && file.endsWith('.toml'))
  const isInUse = statOrNull(codexSetup.home()) || statOrNull(statePath(MARK))
  if (!isInUse || config?.problems.some(({ kind }) => kind === 'syntax' || kind === 'unreadable')) return stops
  const states = Object.entries(Object(valueAt(config?.settings, ['hooks', 'state'])))
  const realPath = memoize(realPathOf)
  for (const handler of handlers.filter(({ type }) => type === 'command')) {
    const { event, matcher, entry, file, path } = handler
    const end = trustKeyEnd(event, path[2], path[4])
    // Two paths that lead to one file are trusted apart, so the one that is spelled alike comes first.
    const [, state] =
      states.find(([key]) => key === file + end) ??
      states.find(([key]) => key.endsWith(end) && realPath(key.slice(0, -end.length)) === realPath(file)) ??
      []
    const { enabled, trusted_hash: trusted } = Object(state)
    if (enabled === false) stops.set(handler, 'disabled')
    else if (trusted !== trustHash(event, matcher, entry)) stops.set(handler, trusted ? 'changed' : 'untrusted')
  }
  return stops
}

/** Whether Codex skips a hook that was wrapped, or that it used to run. */
export function hasLostTrust(handler: Handler, stop: Stop | undefined): boolean {
  return stop === 'changed' || (stop === 'untrusted' && handler.wrapped)
}
