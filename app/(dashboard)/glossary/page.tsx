import type { ReactNode } from 'react'
import { PageHeader } from '@/components/shell/page-header'
import { Card } from '@/components/ui/card'
import { MEANINGS } from '@/components/ui/term'
import { FAULT_WORDS, VerdictTag, verdictMeaning } from '@/components/ui/verdict'
import { isTriedAgent, type Role, VERDICTS } from '@/core/vocabulary'
import { QUIET_STATES } from '@/domain/findings/gate-health'
import { allAgents } from '@/server/read/runs/places'
import { database } from '@/server/store/database/database'

const BASICS = {
  gate: 'One hook, known across repos by its event and name.',
  run: 'One execution of a gate.',
  fire: MEANINGS.fire,
  wired: 'Listed in a repo’s settings, so that its agent should run it there.',
  wrapped: 'Set up by gatewatch install, so that every run is recorded, silent passes included.',
  version: 'A gate’s command and script as they stood for a time. The first is v1.',
  persona: 'Who was working: GATEWATCH_PERSONA, else the agent’s type, else the one that you gave the repo.',
  finding: 'A problem that Gatewatch found, with its evidence and its fix.',
  label: 'Your judgement of one fire: right, wrong or unsure.',
  suspect: 'A fire with a sign of being wrong. It counts only once you label it.',
  flag: 'Your claim that a gate is too strict or too loose.',
  bypass: 'A use of a gate’s way out, as the gate itself noted it.',
  'lost block': FAULT_WORDS['lost-block'].meaning,
  unattributed: MEANINGS.unattributed,
  probe: 'A test case moved or reworded, to see whether the gate still fires.',
}

const FIGURES = {
  stopped: MEANINGS.stopped,
  'got through': MEANINGS.gotThrough,
  'time added to a call': MEANINGS.callDelay,
  'time added by a gate': MEANINGS.timeAdded,
  'fire rate': MEANINGS.fireRate,
  '≈': MEANINGS.estimated,
  'passes unknown': 'A transcript shows these fires, but not how often the gate passed, so they are in no rate.',
  interval: MEANINGS.interval,
  'false positives': MEANINGS.falsePositives,
  'on probation': 'Even the low end of its false positives is over the first limit, which you set on Review.',
  'failing review': 'Even the low end is over the second limit.',
  failures: MEANINGS.failures,
  objections: 'Runs that warned, asked, blocked or halted.',
  'median time': MEANINGS.p50,
  'p95 time': MEANINGS.p95,
}

const ROLES: Record<Role, string> = {
  guard: 'It is there to object. Only a guard can fire too often.',
  context: 'It tells the agent things.',
  rewriter: 'It changes an input or an output.',
  logger: 'It only records.',
  relay: 'It starts the next piece of work.',
}

function Words({ title, words }: { title: string; words: [word: ReactNode, meaning: string][] }): ReactNode {
  return (
    <Card title={title}>
      <dl className="grid gap-x-6 sm:grid-cols-[8rem_1fr] sm:gap-y-2">
        {words.map(([word, meaning]) => (
          <div key={meaning} className="contents">
            <dt className="font-medium">{word}</dt>
            <dd className="text-muted max-sm:mb-2">{meaning}</dd>
          </div>
        ))}
      </dl>
    </Card>
  )
}

/** What pointing at a word tells, for those with a keyboard or a phone. */
export default async function Glossary(): Promise<ReactNode> {
  const hasUntried = !(await allAgents(database())).every(isTriedAgent)
  const applies = (word: string): boolean => hasUntried || (word !== 'unknown' && word !== 'effect unknown')
  return (
    <>
      <PageHeader title="Glossary" subtitle="What the words mean." controls={null} />
      <div className="grid gap-5 lg:grid-cols-2">
        <Words title="Basics" words={Object.entries(BASICS)} />
        <Words title="Figures" words={Object.entries(FIGURES)} />
        <Words
          title="Verdicts"
          words={VERDICTS.filter(applies).map((verdict) => [
            <VerdictTag key={verdict} verdict={verdict} />,
            verdictMeaning(verdict),
          ])}
        />
        <Words
          title="Health, where no finding is open"
          words={Object.entries(QUIET_STATES).filter(([word]) => applies(word))}
        />
        <Words title="Roles" words={Object.entries(ROLES)} />
      </div>
    </>
  )
}
