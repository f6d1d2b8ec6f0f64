import { crc32 } from 'node:zlib'
import type { SentInventory } from '@/core/wire/inventory'
import type { SentRun } from '@/core/wire/run'
import { fleetInventories, fleetRuns } from './fleet'

/** Of the fleet's 40 gates, these stay as they are. Each of the others becomes several, in a few repos each. */
const SHARED_GATES = 10
const SPLIT_GATES = 30
const RUNS_PER_SCALE = 10_000
/** The fleet's 103 days are squeezed, so that nearly all the runs are in the default range. */
const SQUEEZE = 3

/** The benchmark's fleet spread over 50 gates, 30 repos and 20 personas, times `scale`. A repo wires about 20 gates. */
export function wideFleet(scale: number, now: number) {
  const templates = fleetInventories(now)
  const repos = Array.from({ length: 30 * scale }, (_, nth) => {
    const template = templates[nth % templates.length] as SentInventory
    return { nth, template, path: `${template.repo}-${nth}` }
  })
  const commandIn = (repo: string, command: string): string =>
    command.replace(/\d+(?=\.sh)/, (gate) => {
      const split = Number(gate) - SHARED_GATES
      const kinds = Math.floor((50 * scale - SHARED_GATES + split) / SPLIT_GATES)
      return split < 0 ? gate : `${gate}-${crc32(`${gate} ${repo}`) % kinds}`
    })

  const inventories: SentInventory[] = repos.map(({ nth, template, path }) => {
    const handlers = template.handlers.map((handler) => ({ ...handler, command: commandIn(path, handler.command) }))
    // A house rule that a tenth of the repos lack.
    const houseRule = handlers.slice(0, nth % 10 && 1).map((handler) => ({ ...handler, command: 'house-rule.sh' }))
    return { ...template, repo: path, handlers: [...handlers, ...houseRule] }
  })

  function* runs(total = RUNS_PER_SCALE * scale, seed = 'wide'): Generator<SentRun> {
    for (const run of fleetRuns(total, now, seed, { shareInputs: true })) {
      const pick = crc32(String(run.input.session_id))
      const copies = repos.filter(({ template }) => template.repo === run.repo)
      const { nth, path } = copies[pick % copies.length] as (typeof repos)[number]
      yield {
        ...run,
        startedAt: Math.floor(now - (now - Number(run.startedAt)) / SQUEEZE),
        repo: path,
        persona: `persona-${(nth + ((pick >>> 8) % 3) * 7) % (20 * scale)}`,
        command: commandIn(path, run.command),
      }
    }
  }
  return { inventories, runs }
}
