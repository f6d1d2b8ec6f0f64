// Keeps a turn from ending while to-do items are open, while the tests fail, or on a claim that the tests pass with no
// run behind it. A turn that only talks, or that ends on a question to the human, is held to the last rule alone.

import { block, gate, pass, rule } from '../../sdk'
import { listed, readText } from '../shared/files'
import { programsOf, startsWithAny } from '../shared/programs'
import { endsWithQuestion, ownWords, sentencesOf } from '../shared/prose'
import { callsThisTurn, type PastCall } from '../shared/turn'

const OPTIONS = {
  maxBlocksPerPrompt: 3,
  // Lines like `- [ ] item` in these files are open, as are the items of the agent's own to-do list.
  todoFiles: ['TODO.md'],
  testCommands: [
    ...['npm', 'pnpm', 'yarn', 'bun'].flatMap((tool) => [`${tool} test`, `${tool} run test`]),
    ...['vitest', 'jest', 'node --test', 'pytest', 'python -m pytest', 'python3 -m pytest', 'uv run pytest'],
    ...['go test', 'cargo test', 'make test'],
  ],
  // A pipe such as `npm test | tail` hides the exit status, so the output counts too.
  failureOutput: /\b[1-9]\d{0,5} fail(?:ed|ing)\b|^FAIL(?:ED)?\b|^# fail [1-9]/m,
  editingTools: ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'],
  // An edit to one of these cannot break a test.
  prose: /\.(?:md|txt)$/i,
  claim: /\b(?:tests?|test suite|specs?)(?: (?:are|is|all|now|still)){0,3} (?:pass(?:es|ed|ing)?|green)\b/i,
  // A sentence with one of these claims nothing.
  hedge:
    /\b(?:not|no(?! (?:fail|error))|never|if|once|until|when|whether|should|would|will|make|ensure|check|earlier|before)\b|n't\b|\?/i,
}

gate(
  'Stop',
  (input) => {
    const message = ownWords(input.last_assistant_message)
    const calls = callsThisTurn(input)
    const isWorking = calls === null || calls.some((call) => isEdit(call) || call.tool_name === 'TodoWrite')
    const mustFinish = isWorking && !endsWithQuestion(message)
    const problems = new Map<string, string>()

    const open = mustFinish ? openItems(calls ?? []) : []
    if (open.length > 0) problems.set('open-todos', `These items are still open:\n${listed(open, 10)}`)

    const lastRun = calls?.findLast(isTestRun)
    const claims = sentencesOf(message).some((text) => OPTIONS.claim.test(text) && !OPTIONS.hedge.test(text))
    const failed = lastRun && (lastRun.failed || OPTIONS.failureOutput.test(lastRun.output))
    if (failed && (mustFinish || claims)) {
      problems.set('failing-tests', 'The last test run failed. Fix the cause and run the tests again.')
    } else if (calls && claims && !calls.slice(calls.findLastIndex(isCodeEdit) + 1).some(isTestRun)) {
      problems.set(
        'unverified-claim',
        'You say that the tests pass, but this turn has not run them since its last edit. Run them.',
      )
    }

    if (problems.size === 0) return pass()
    for (const name of problems.keys()) rule(name)
    return block([...problems.values()].join('\n'))
  },
  { maxBlocksPerPrompt: OPTIONS.maxBlocksPerPrompt, wayOut: true },
)

function openItems(calls: PastCall[]): string[] {
  const written = OPTIONS.todoFiles.flatMap((file) =>
    [
      ...readText(file)
        .replaceAll('\u00a0', ' ')
        .matchAll(/^[ \t]*(?:[-*+]|\d+[.)])[ \t]+\[ \][ \t]+(.+)/gm),
    ].map(([, item]) => `${file}: ${item?.trim()}`),
  )
  const list = calls.findLast((call) => call.tool_name === 'TodoWrite' && !call.failed)?.tool_input.todos
  const planned = (Array.isArray(list) ? list : []).filter((todo) => todo.status !== 'completed')
  return [...written, ...planned.map((todo) => `your list: ${todo.content}`)]
}

function isEdit(call: PastCall): boolean {
  return OPTIONS.editingTools.includes(call.tool_name) && !call.failed
}

function isCodeEdit(call: PastCall): boolean {
  return isEdit(call) && !OPTIONS.prose.test(String(call.tool_input.file_path))
}

function isTestRun(call: PastCall): boolean {
  return programsOf(call).some((program) => startsWithAny(program, OPTIONS.testCommands))
}
