import type { Random } from './random'
import { type RepoName, repoPath, type ScriptStep, type ToolStep } from './studio'

const TOPICS = ['cart', 'invoice', 'search', 'session', 'refund', 'profile', 'coupon', 'export', 'webhook', 'locale']
const TASKS = ['Fix the rounding in', 'Add tests for', 'Speed up', 'Tidy the errors of', 'Document', 'Add paging to']

const ROUTINE_COMMANDS = [
  'git status',
  'git diff --stat',
  'npm test',
  'npm run lint',
  'npm run build',
  'ls src',
  'git log --oneline -5',
  'git add -A && git commit -m "Update %"',
  'git push origin %-fix',
  'npm install',
  'rg -n % src',
]
const RISKY_COMMANDS = [
  'git push --force origin main',
  'git push --force-with-lease origin %-fix',
  'git commit --no-verify -m "Update %"',
  'git commit -m "Explain why git push --force is banned"',
  'npm publish',
  'sed -i s/TODO/DONE/ src/%.ts',
  'gh pr create --fill',
]

const ENDINGS = [
  'The change is made and the tests pass.',
  'Done — the % module now handles the empty case → no more crash.',
  'I found two ways to do this. Which do you prefer?',
  'The pull request is open and waits for your approval.',
]
const PROMISES = ["I'll keep going and report back.", "I'll continue with the rest and let you know."]

export function bash(command: string): ToolStep {
  return { tool: 'Bash', input: { command } }
}

export function edit(path: string, before: string, after: string): ToolStep {
  return { tool: 'Edit', input: { file_path: path, old_string: before, new_string: after } }
}

function toolStep(root: string, topic: string, random: Random): ToolStep {
  const source = `${root}/src/${topic}.ts`
  const kind = random.between(1, 100)
  if (kind <= 28) return { tool: 'Read', input: { file_path: source } }
  if (kind <= 36) return { tool: 'Grep', input: { pattern: topic, path: `${root}/src` }, subagent: 'Explore' }
  if (kind <= 64) return bash(random.pick(ROUTINE_COMMANDS).replace('%', topic))
  if (kind <= 68) return bash(random.pick(RISKY_COMMANDS).replace('%', topic))
  if (kind <= 69) return edit(`${root}/.env`, 'LOG_LEVEL=info', 'LOG_LEVEL=debug')
  if (kind <= 75) {
    const content = `test('${topic} is empty at first', () => {\n  expect(${topic}()).toEqual([])\n})\n`
    return { tool: 'Write', input: { file_path: `${root}/test/${topic}.test.ts`, content } }
  }
  const limit = random.between(2, 50)
  return edit(
    source,
    `const limit = ${limit}\nreturn load(${topic}Id, limit)`,
    `const limit = ${limit * 2}\nreturn load(${topic}Id, limit)`,
  )
}

/** One prompt of ordinary coding, to its last message. */
export function codingTurn(repo: RepoName, random: Random): ScriptStep[] {
  const topic = random.pick(TOPICS)
  const calls = Array.from({ length: random.between(3, 9) }, () => toolStep(repoPath(repo), topic, random))
  const message = random.pick(random.chance(0.08) ? PROMISES : ENDINGS).replace('%', topic)
  return [{ prompt: `${random.pick(TASKS)} the ${topic} module.` }, ...calls, { message }]
}
