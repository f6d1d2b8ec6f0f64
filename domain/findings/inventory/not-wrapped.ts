import { type Fleet, soleGate, type Wiring } from '../../coverage/wiring'
import { distinct, reposOf } from '../../distinct'
import { formatNames, plural } from '../../format'
import type { Finding } from '../finding'

/** Gates that `install` could wrap. Never having installed is a choice; a gate that slipped in afterwards is not. */
export function notWrapped({ wirings }: Fleet): Finding[] {
  const wrappable = wirings.filter(({ wrapped, obstacle, stoppedBy }) => !wrapped && !obstacle && !stoppedBy)
  const installed = new Set(reposOf(wirings.filter(({ wrapped, source }) => wrapped && source !== 'user')))
  const slippedIn = ({ added, repo, source }: Wiring) => added && source !== 'user' && installed.has(repo)
  const added = wrappable.filter(slippedIn)
  const others = wrappable.filter((wiring) => !slippedIn(wiring))
  const names = (group: Wiring[]) => distinct(group.map(({ gate }) => gate.name))
  const gateCount = distinct(others.map(({ gate }) => gate.id)).length
  const lone = soleGate(added)
  const addedText = lone.gate ? 'was' : `${formatNames(names(added))} were`
  return [
    ...finding(added, {
      ...lone,
      kind: 'added-unwrapped',
      severity: 'warning',
      message: `${addedText} added after \`install\` and not wrapped, so silent passes go unrecorded.`,
    }),
    ...finding(others, {
      gate: null,
      gateId: null,
      kind: 'not-wrapped',
      severity: 'note',
      message: `${plural(gateCount, 'gate is', 'gates are')} known only through transcripts, which leave out silent passes.`,
    }),
  ]
}

function finding(
  wirings: Wiring[],
  words: Pick<Finding, 'gate' | 'gateId' | 'kind' | 'severity' | 'message'>,
): Finding[] {
  if (wirings.length === 0) return []
  const evidence = [{ label: 'See which', href: '/coverage#transcripts-only' }]
  const size = wirings.length
  return [
    {
      ...words,
      key: words.kind,
      fix: 'Run `gatewatch install`.',
      evidence,
      repos: reposOf(wirings),
      harm: size,
      level: size,
    },
  ]
}
