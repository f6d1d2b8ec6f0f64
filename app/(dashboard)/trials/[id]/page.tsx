import { CircleCheck, CircleX, Hourglass } from 'lucide-react'
import { notFound } from 'next/navigation'
import { SpellHeader } from '@/components/modes/spells'
import { Card } from '@/components/ui/card'
import { Code } from '@/components/ui/code'
import { CommandToRun } from '@/components/ui/command-to-run'
import { Stat, Stats } from '@/components/ui/stat'
import { formatCount, plural } from '@/domain/format'
import { DIFFERENCES } from '@/domain/modes/compare-runs'
import { isOpen } from '@/domain/modes/period'
import { step } from '@/domain/next-step'
import { parseId } from '@/server/edges/http/path-id'
import { findSpell } from '@/server/read/modes/spells'
import { readTrial } from '@/server/read/modes/trial'
import { screen } from '../../screen'
import { Disagreements, wordsFor } from './disagreements'

const STANDINGS = {
  enough: { Icon: CircleCheck, colour: 'text-good', words: 'The evidence is enough to enforce it' },
  waiting: { Icon: Hourglass, colour: 'text-muted', words: 'The evidence is not enough yet' },
  against: { Icon: CircleX, colour: 'text-bad', words: 'The evidence is against it' },
}

export default screen<{ id: string }>(async ({ db, path, filter, now }) => {
  const trial = await findSpell(db, parseId(path.id) ?? 0, filter.repo)
  if (!trial || trial.mode === 'paused') notFound()
  const { calls, evidence } = await readTrial(db, trial)
  const { Icon, colour, words } = STANDINGS[evidence.standing]
  const isCandidate = trial.mode === 'candidate'
  const groups = DIFFERENCES.map((kind) => ({ kind, calls: calls.filter(({ difference }) => difference === kind) }))
  const counted = groups.filter(
    ({ kind, calls }) => calls.length > 0 || (kind === 'looser' ? isCandidate : kind !== 'different'),
  )
  const leftOut = trial.runs - calls.length
  return (
    <>
      <SpellHeader spell={trial} now={now} />
      <Card>
        <h2 className="flex items-center gap-2 font-semibold text-[15px]">
          <Icon size={18} aria-hidden className={`shrink-0 ${colour}`} />
          {words}
        </h2>
        <p className="mt-1 max-w-3xl text-muted leading-6">{evidence.reasons.join(' ')}</p>
        {isOpen(trial, now) && evidence.standing === 'enough' && (
          <CommandToRun
            step={step(['enforce', trial.name], 'Shows the diff, and makes it live.', true)}
            className="mt-3"
          />
        )}
        <div className="mt-5 border-t pt-4">
          <Stats>
            <Stat
              label={isCandidate ? 'Both agree' : 'It would pass'}
              value={formatCount(calls.filter(({ difference }) => !difference).length)}
              detail={`of ${plural(calls.length, 'call')}`}
            />
            {counted.map(({ kind, calls }) => (
              <Stat key={kind} label={wordsFor(kind, isCandidate).title} value={formatCount(calls.length)} />
            ))}
          </Stats>
        </div>
        <p className="mt-4 text-muted text-xs leading-5">
          On trial: <Code>{trial.command}</Code>
          {leftOut > 0 &&
            ` Not compared: ${plural(leftOut, 'run')} of an earlier text of the script, or too old, cancelled${isCandidate ? ' or with no live run beside it' : ''}.`}
        </p>
      </Card>
      {groups.map((group) => (
        <Disagreements key={group.kind} db={db} isCandidate={isCandidate} {...group} />
      ))}
    </>
  )
})
