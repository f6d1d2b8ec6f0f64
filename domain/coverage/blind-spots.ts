import { posix } from 'node:path'
import { uniq } from 'es-toolkit'
import { agent, isAboutCall } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { type Day, dayOf } from '../days'
import type { Gate } from '../gates/gate'
import type { Fleet, Wiring } from '../inventory/wiring'
import { type Activity, effectOf } from './activity'
import { isActiveGuard } from './guards'

/** In a repo's first days on record everything is seen for the first time, and none of it is new. */
const SETTLING_DAYS = 7

/** A folder or file type that agents wrote, or a tool that they called, over the whole record. */
export interface SeenActivity extends Omit<Activity, 'tool'> {
  firstDay: Day
  lastDay: Day
}

/** What a gate was looking at when it fired, and what it said. */
export interface Fire {
  gateId: number
  repo: string
  tool: string
  text: string
}

type Thing = Pick<SeenActivity, 'kind' | 'name'>

export interface BlindSpot {
  gate: Gate
  repo: string
  changedDay: Day
  firesOn: Thing[]
  /** Each is next to something that the gate fires on, came after its last change, and has never made it fire. */
  newcomers: SeenActivity[]
}

/** A guard in one repo, where something has appeared since the guard last changed. */
export interface Outdated extends Omit<BlindSpot, 'firesOn'> {
  wirings: Wiring[]
  seen: SeenActivity[]
}

/** Newcomers that have not been seen since the day `from` are left out. */
export function outdatedGuards({ wirings }: Fleet, sightings: SeenActivity[], from: Day, zone: string): Outdated[] {
  const seenIn = groupBy(sightings, ({ repo }) => repo)
  const guards = groupBy(wirings.filter(isActiveGuard), ({ gate, repo }) => `${gate.id} ${repo}`)
  return [...guards.values()].flatMap((own) => {
    const [{ gate, repo }] = own
    const seen = seenIn.get(repo) ?? []
    const changedDay = dayOf(Math.max(...own.map(({ changedAt }) => changedAt)), zone)
    const recordBegins = seen.reduce((first, { firstDay }) => Math.min(first, firstDay), Number.POSITIVE_INFINITY)
    const newSince = Math.max(changedDay, recordBegins + SETTLING_DAYS)
    const newcomers = seen.filter(({ firstDay, lastDay }) => firstDay > newSince && lastDay >= from)
    return newcomers.length > 0 ? { gate, repo, changedDay, newcomers, wirings: own, seen } : []
  })
}

export function blindSpots(guards: Outdated[], fires: Fire[]): BlindSpot[] {
  const firesOf = groupBy(fires, ({ gateId, repo }) => `${gateId} ${repo}`)
  return guards.flatMap(({ wirings, seen, ...guard }) => {
    const firesOn = thingsIn(firesOf.get(`${guard.gate.id} ${guard.repo}`) ?? [], seen)
    const newcomers = guard.newcomers.filter(
      (thing) =>
        !firesOn.some(({ kind, name }) => kind === thing.kind && name === thing.name) &&
        firesOn.some((known) => isNextTo(thing, known, wirings)),
    )
    return newcomers.length > 0 ? { ...guard, firesOn, newcomers: newcomers.sort((a, b) => b.calls - a.calls) } : []
  })
}

/** The tools of a gate's fires, and the repo's known folders and file types that their texts name. */
function thingsIn(fires: Fire[], seen: SeenActivity[]): Thing[] {
  const known = (kind: Thing['kind']) => new Set(seen.filter((thing) => thing.kind === kind).map(({ name }) => name))
  const [folders, types] = [known('folder'), known('filetype')]
  const paths = uniq(fires.flatMap(({ text }) => text.split(/[\s"'`:,;()]+/).filter((word) => word.includes('/'))))
  const files = paths.flatMap((path) => {
    const steps = posix.dirname(path).split('/')
    // The longest tail that is a known folder: what precedes it is the checkout's own path.
    const folder = steps.map((_step, start) => steps.slice(start).join('/')).find((tail) => folders.has(tail))
    return folder ? [{ folder, type: posix.extname(path) }] : []
  })
  const names = {
    folder: files.map(({ folder }) => folder),
    filetype: files.map(({ type }) => type).filter((type) => types.has(type)),
    tool: fires.map(({ tool }) => tool).filter(Boolean),
  }
  return Object.entries(names).flatMap(([kind, own]) => uniq(own.sort()).map((name) => ({ kind, name }) as Thing))
}

function isNextTo(thing: Thing, known: Thing, wirings: Wiring[]): boolean {
  if (thing.kind !== known.kind) return false
  if (thing.kind === 'filetype') return true
  if (thing.kind === 'folder') {
    const parent = posix.dirname(known.name)
    return thing.name.startsWith(`${known.name}/`) || (parent !== '.' && posix.dirname(thing.name) === parent)
  }
  const isMatched = wirings.some(
    ({ gate, matcher }) => isAboutCall(agent.eventKind(gate.event)) && agent.matches(matcher, gate.event, thing.name),
  )
  return !isMatched && effectOf(thing.name) !== 'only reads' && familyOf(thing.name) === familyOf(known.name)
}

function familyOf(tool: string): string {
  const kind = agent.toolKind(tool)
  return kind === 'write' || kind === 'shell' ? `any ${kind}` : (agent.mcpOf(tool)?.server ?? tool)
}
