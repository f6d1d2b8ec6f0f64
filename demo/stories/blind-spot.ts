import { refuse } from '../results'
import { repoPath, type Script, type ScriptStep, STUDIO_DAYS, type Story } from '../studio'
import { bash } from '../work'

const ENGLISH_EDITION_DAYS = 18
const TOPICS = ['launch', 'pricing', 'roadmap', 'hiring', 'outage', 'retrospective']

function draft(folder: string, topic: string): ScriptStep {
  const content = `# Notes on ${topic}\n\nTODO: check the figures.\n`
  return { tool: 'Write', input: { file_path: `${repoPath('journal')}/${folder}/${topic}.md`, content } }
}

/** A publish gate walks only the top of `articles/`, and then the studio starts writing in `articles/en/`. */
export const blindSpot: Story = {
  scripts: (random) =>
    Array.from({ length: Math.floor(STUDIO_DAYS / 3) }, (_, i): Script => {
      const daysAgo = 3 * i + 1
      const topic = random.pick(TOPICS)
      const steps = [
        { prompt: `Write up the ${topic}, and publish it.` },
        draft('articles', topic),
        ...(daysAgo < ENGLISH_EDITION_DAYS ? [draft('articles/en', topic)] : []),
        bash(`npm run publish-article ${topic}`),
        { tool: 'mcp__newsletter__list_subscribers', input: {} },
        { tool: 'mcp__newsletter__send_issue', input: { topic } },
        { message: 'The article is ready.' },
      ]
      return { repo: 'journal', persona: 'writer', daysAgo, steps }
    }),

  gates: [
    {
      file: 'publish-check.sh',
      event: 'PreToolUse',
      matcher: 'Bash',
      repos: ['journal'],
      typicalMs: 55,
      decide({ subject, random }) {
        const topic = /^npm run publish-article (\w+)/.exec(subject)?.[1]
        return topic !== undefined && random.chance(0.3) && refuse(`articles/${topic}.md still has a TODO.`)
      },
    },
  ],
}
