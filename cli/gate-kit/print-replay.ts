import { describeFlips, FLIP_KINDS, flipsWorthNaming, type ReplayReport } from '@/core/wire/replay'
import { plural } from '@/domain/format'
import { colors, oneLine } from '../terminal'

const FLIPS_PRINTED = 10

export function printReplay(report: Omit<ReplayReport, 'gateId'> & { gateId: number | null }): void {
  const { exact, inexact, skipped, flips, gateId } = report
  const fires =
    gateId === null
      ? `it would fire on ${exact.firesAfter}`
      : `${plural(exact.firesBefore, 'fire')} then, ${exact.firesAfter} now`
  console.log(`\n${plural(exact.runs, 'input')}: ${fires}.\n`)
  for (const kind of flipsWorthNaming(exact)) {
    const total = exact.flips[kind]
    const isBad = total > 0 && (kind === 'lost' || kind === 'broken')
    console.log((isBad ? colors.red : colors.bold)(describeFlips(kind, total)))
    const listed = flips.filter((flip) => flip.kind === kind && flip.exact).slice(0, FLIPS_PRINTED)
    for (const { before, after, fault, subject, reason } of listed) {
      const why = reason ? colors.dim(`  ${oneLine(reason, 60)}`) : ''
      console.log(`  ${before} -> ${after}${fault ? ` (${fault})` : ''}  ${oneLine(subject, 70)}${why}`)
    }
    if (total > listed.length) console.log(colors.dim(`  and ${total - listed.length} more; --json lists them all`))
  }
  const { right, wrong } = exact.labelled
  if (wrong > exact.flips.fixed)
    console.log(colors.yellow(`${plural(wrong - exact.flips.fixed, 'false positive')} not fixed`))
  if (right === 0 && exact.flips.cleared > 0)
    console.log('No fire is labelled right, so a true catch may be among those gone.')

  if (inexact.runs > 0) {
    const changes = FLIP_KINDS.filter((kind) => inexact.flips[kind] > 0).map((kind) =>
      describeFlips(kind, inexact.flips[kind]),
    )
    const apart = `Counted apart, ${plural(inexact.runs, 'input')} masked, trimmed or without a transcript`
    console.log(`\n${apart}: ${changes.join(', ') || 'no flips'}.`)
    if (inexact.flips.lost > 0)
      console.log('The alteration may be why a catch is lost there. It fails all the same, since nothing shows that.')
  }
  if (skipped > 0)
    console.log(`\nSkipped ${plural(skipped, 'run')}: the input has expired, or the gate is not on this machine.`)
}
