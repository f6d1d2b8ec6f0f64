import { refuse } from '../results'
import { repoPath, type Script, type Story } from '../studio'
import { bash, edit } from '../work'

const BLOCKS_BEFORE_GIVING_UP = 3
const SESSIONS = 60

/** How often each rule is broken, and what the gate prints: file, rule and fix. */
const RULES = {
  'float-money': [0.3, 'src/invoice.ts', 'keep amounts in whole cents'],
  'changelog-line': [0.25, 'CHANGELOG.md', 'add a line for this change'],
  'plain-errors': [0.16, 'src/refund.ts', 'throw a BillingError'],
  'system-clock': [0.12, 'src/invoice.ts', 'take the clock as an argument'],
  'console-output': [0.1, 'src/export.ts', 'use the logger'],
  'stale-generated': [0.08, 'src/schema.gen.ts', 'run npm run generate'],
  'edited-migration': [0.06, 'migrations/0007.sql', 'add a new migration instead'],
} as const

/** One Stop gate that checks seven rules, and gives up after three blocks. */
export const houseRules: Story = {
  scripts: () =>
    Array.from({ length: SESSIONS }, (_, i): Script => {
      const change = edit(`${repoPath('billing')}/src/invoice.ts`, 'return net', 'return net + tax')
      const steps = [
        { prompt: 'Add tax to the invoice.' },
        change,
        bash('npm test'),
        { message: 'Invoices now carry tax.' },
      ]
      return { repo: 'billing', persona: 'backend', daysAgo: Math.floor(i / 2), steps }
    }),

  gates: [
    {
      file: 'house-rules.py',
      event: 'Stop',
      repos: ['billing'],
      since: 30,
      typicalMs: 310,
      decide({ input, session, random }) {
        const own = session.moments.flatMap(({ runs, input: earlier }) =>
          earlier.prompt_id === input.prompt_id ? runs.filter(({ command }) => command.includes('house-rules')) : [],
        )
        const last = own.at(-1)?.notes?.map(({ rule }) => rule)
        const broken = Object.entries(RULES).filter(([rule, [rate]]) =>
          last ? last.includes(rule) && random.chance(0.35) : !input.stop_hook_active && random.chance(0.55 * rate),
        )
        if (broken.length === 0) return
        if (own.length >= BLOCKS_BEFORE_GIVING_UP) return { notes: [{ gaveUp: true }] }
        const lines = broken.map(([rule, [, file, fix]]) => `${file}: ${rule}: ${fix}.`)
        return { ...refuse(lines.join('\n')), notes: broken.map(([rule]) => ({ rule })) }
      },
    },
  ],
}
