import { sumBy, uniq } from 'es-toolkit'
import { defineFinding } from '@/core/finding-definition'
import { groupBy } from '@/core/group-by'
import type { Severity } from '@/core/vocabulary'
import { LOSS_CAUSES, type Loss, type LossKind } from '@/core/wire/losses'
import { formatNames, plural } from '../../format'
import { type Finding, findingOf } from '../finding'

export const runsDropped = defineFinding({ kind: 'runs-dropped', words: 'runs dropped', severities: ['warning'] })
export const runsRejected = defineFinding({ kind: 'runs-rejected', words: 'runs rejected', severities: ['warning'] })
export const runsShed = defineFinding({ kind: 'runs-shed', words: 'runs shed', severities: ['note'] })

export type MachineLoss = Loss & { machine: string }

const KEEP_SERVER_UP = 'Keep the server running, or start it more often, so that the spool can empty.'

const FIXES: Record<LossKind, string> = {
  backlog: 'Run `gatewatch status` there to see why no shipper starts.',
  unwritable: 'Free some disk space there. `gatewatch status` says whether runs are recorded again.',
  crowded: 'One of those gates hangs. Fix it, or give it a shorter `timeout` and set its mode again.',
  evicted: KEEP_SERVER_UP,
  damaged: 'Check that disk. The file is still in `~/.gatewatch/spool/segments`, with a name that ends in `.damaged`.',
  rejected: 'They are in `~/.gatewatch/spool/rejected.jsonl`, each with its reason.',
  'unknown-trace': 'Upgrade Gatewatch there.',
  shed: KEEP_SERVER_UP,
}

function findingFor(kind: LossKind, losses: MachineLoss[]): Finding {
  const count = sumBy(losses, (loss) => loss.count)
  // A laptop's name changes with its network. An id starts with its spool's, so each spool goes by its latest name.
  const spools = groupBy(losses, ({ id }) => id.split('/')[0])
  const machines = formatNames(uniq([...spools.values()].map(([latest]) => latest.machine)))
  const reason = losses.find(({ detail }) => detail)?.detail
  const isMissing = kind !== 'shed'
  const definition = kind === 'shed' ? runsShed : kind === 'rejected' ? runsRejected : runsDropped
  return findingOf<Severity>(definition, null, {
    key: `lost-runs:${kind}`,
    message: [
      `${plural(count, 'run')} on ${machines} ${count === 1 ? 'was' : 'were'} ${LOSS_CAUSES[kind]}.`,
      isMissing ? 'The gates worked as usual, but the figures here may be short by that many.' : 'They still count.',
      ...(reason ? [`Latest reason: ${reason}`] : []),
    ].join(' '),
    fix: FIXES[kind],
    evidence: [],
    harm: count,
  })
}

/** One finding for each way in which runs were lost. `losses` come latest first. */
export function lostRunFindings(losses: MachineLoss[]): Finding[] {
  return [...groupBy(losses, ({ kind }) => kind)].map(([kind, own]) => findingFor(kind, own))
}
