import { range } from 'es-toolkit'
import { DAY_MS, isoDate } from '@/domain/days'
import type { SampleReply } from '@/domain/review/sample'
import { refuse } from '../results'
import { MADE_UP, repoPath, type Script, type Story, type ToolStep } from '../studio'

const DAYS = 45
const TRACKER = 'mcp__tracker__create_issue'
const ADDRESS = /[\w.-]+@[\w.-]+/

const NIGHTLY: ToolStep = {
  tool: TRACKER,
  input: { project: 'OPS', title: 'Check the mirror', description: 'Page on-call@example.com if it lags.' },
}

function complaint(customer: number): ToolStep {
  const description = `customer-${customer}@example.com sees an old incident.`
  return { tool: TRACKER, input: { project: 'WEB', title: 'Stale banner', description, labels: ['bug', 'public'] } }
}

function upgrade(minor: number): ToolStep {
  const edits = [
    { old_string: 'timeout-minutes: 5', new_string: 'timeout-minutes: 10' },
    { old_string: 'run: npx linkcheck', new_string: `run: npx linkcheck@2.${minor}` },
  ]
  return { tool: 'MultiEdit', input: { file_path: `${repoPath('status-page')}/ci.yml`, edits } }
}

/** A guard that takes anything with an @ for an email address. One judgement stands for a call that a routine repeats. */
export const repeatedCall: Story = {
  scripts: (random) =>
    range(0, DAYS, 2).map((daysAgo): Script => {
      const other = daysAgo % 4 ? complaint(random.between(1000, 9999)) : upgrade(DAYS - daysAgo)
      const plain = range(4).map((i) => ({ tool: TRACKER, input: { project: 'OPS', title: `Renew certificate ${i}` } }))
      const calls = [NIGHTLY, ...plain, ...(daysAgo < 30 ? [other] : [])]
      const steps = [{ prompt: 'File what the night’s checks found.' }, ...calls, { message: 'The issues are filed.' }]
      return { repo: 'status-page', persona: 'ops', daysAgo, steps }
    }),

  gates: [
    {
      file: 'no-addresses.py',
      event: 'PreToolUse',
      matcher: `${TRACKER}|MultiEdit`,
      repos: ['status-page'],
      since: DAYS,
      typicalMs: 31,
      decide({ input }) {
        const found = ADDRESS.exec(JSON.stringify(input.tool_input))?.[0]
        return found ? refuse(`\`${found}\` is an email address. This project is public.`) : undefined
      },
    },
  ],

  async afterwards({ api, now }) {
    const filter = { gate: 'no-addresses', to: isoDate(Math.floor(now / DAY_MS) - 33) }
    const { id: sampleId, cards } = await api<SampleReply>('samples?repeats=true&limit=1', { filter })
    const runIds = cards.map(({ run }) => run.id)
    const note = 'The pager’s address must stay private.'
    await api('labels', { runIds, sampleId, repeats: 'all', label: 'right', note, by: MADE_UP })
  },
}
