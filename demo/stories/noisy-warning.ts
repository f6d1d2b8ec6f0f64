import { range } from 'es-toolkit'
import { addContext } from '../results'
import { type RepoName, repoPath, type Script, type Story, type ToolStep } from '../studio'
import { bash, edit } from '../work'

export const RESEARCH_REPOS: RepoName[] = ['market-research', 'field-notes']
export const SCOLDING_DAYS = 21

const CALLS = 2021
const LOOKUPS = 354
const QUIET_CALLS = 19
const SESSIONS = SCOLDING_DAYS * 4
/** The only calls on which the gate finds the phrase that it looks for. */
const PHRASE = 'looked it up'
const TOPICS = ['pricing pages', 'reader surveys', 'newsletter tools', 'churn benchmarks', 'app store rankings']

/** Whether call `index` is one of `count` that are spread evenly over `total`. */
function isAmong(index: number, count: number, total: number): boolean {
  return Math.floor(((index + 1) * count) / total) > Math.floor((index * count) / total)
}

function callsOf(repo: RepoName, topic: string, first: number, end: number): ToolStep[] {
  const note = `${repoPath(repo)}/notes/${topic.replaceAll(' ', '-')}.md`
  return range(first, end).map((index): ToolStep => {
    if (isAmong(index, LOOKUPS, CALLS)) {
      return index % 3
        ? { tool: 'WebSearch', input: { query: `${topic} comparison` } }
        : { tool: 'WebFetch', input: { url: `https://example.com/${topic.replaceAll(' ', '-')}` } }
    }
    const otherCalls = index - Math.floor((index * LOOKUPS) / CALLS)
    if (isAmong(otherCalls, QUIET_CALLS, CALLS - LOOKUPS)) return bash(`git commit -m "Add ${topic}; ${PHRASE}"`)
    if (index % 7 < 3) return { tool: 'Read', input: { file_path: note } }
    if (index % 7 < 4) return { tool: 'Grep', input: { pattern: topic } }
    if (index % 7 < 5) return bash(`wc -w ${note}`)
    return edit(note, '## Sources', `## Sources\n- A comparison of ${topic}`)
  })
}

/** A warning that looks for a phrase, and so fires on nearly every call: on research itself, too. */
export const noisyWarning: Story = {
  scripts: (random) =>
    Array.from({ length: SESSIONS }, (_, i): Script => {
      const repo = i % 3 ? 'market-research' : 'field-notes'
      const topic = random.pick(TOPICS)
      const calls = callsOf(repo, topic, Math.floor((i * CALLS) / SESSIONS), Math.floor(((i + 1) * CALLS) / SESSIONS))
      const steps = [
        { prompt: `Write up what is known about ${topic}.` },
        ...calls,
        { message: 'The write-up is in notes/, with its sources.' },
      ]
      return { repo, persona: i % 6 === 0 ? 'editor' : 'researcher', daysAgo: Math.floor(i / 4), steps }
    }),

  gates: [
    {
      file: 'look-it-up.py',
      event: 'PreToolUse',
      repos: RESEARCH_REPOS,
      since: SCOLDING_DAYS - 1,
      typicalMs: 42,
      decide: ({ input, subject }) => !subject.includes(PHRASE) && addContext(input, 'Look it up before you ask.'),
    },
  ],
}
