import { describe, expect, test } from 'vitest'
import { excerpt } from '@/core/masking/transcript-excerpt'
import { filesOf } from '@/domain/sessions/activity'
import { pairRuns } from '@/domain/sessions/pair-runs'
import { isSameTarget, shellWrites } from '@/domain/sessions/targets'
import { projectDirOf } from '@/hooks-client/transcripts/read-transcript'

test.each([
  ['echo hi > a.txt 2>&1', ['a.txt']],
  ['cat >> "my notes.md" <<EOF\nx > y\nEOF', ['my notes.md']],
  ['echo x | tee -a a b', ['a', 'b']],
  ["sed -i 's/a/b/' a.ts b.ts", ['a.ts', 'b.ts']],
  ["sed -i '' -e s/a/b/ -e s/c/d/ a.ts", ['a.ts']],
  ["perl -pi -e 's/a/b/' a.ts", ['a.ts']],
  ['cd src && cp -f /tmp/new old.ts', ['src/old.ts']],
  [`python3 -c "open('a.py', 'w').write('x')"`, ['a.py']],
  [`python3 -c "print(open('a.py').read())"`, []],
  ["sed -n '1,5p' a.ts > /dev/null", []],
  ['git commit -m "write > a.txt"', []],
  ['echo x > "$OUT"', []],
])('%j writes %j', (command, files) => {
  expect(shellWrites(command)).toEqual(files)
})

test.each([
  ['/repo/src/a.ts', './src/a.ts', true],
  ['/repo/src/data.ts', 'a.ts', false],
  ['/backup/repo/a.ts', '/repo/a.ts', false],
])('%s and %s are one target: %s', (a, b, same) => {
  expect(isSameTarget(a, b)).toBe(same)
})

test('files count from the top of the checkout, and not at all outside it', () => {
  const written = (command, cwd?) => filesOf({ tool: 'Bash', input: { command } }, '/repo', cwd)
  expect(written('echo > ../a.md', '/repo/src')).toEqual(['a.md'])
  expect(written('echo > /repo/.claude/worktrees/x/docs/a.md')).toEqual(['docs/a.md'])
  expect(written('echo > /repository/a.md; echo > ../a.md')).toEqual([])
  expect(filesOf({ tool: 'Edit', input: { file_path: 'C:\\repo\\src\\a.ts' } }, 'C:\\repo')).toEqual(['src/a.ts'])
})

test('a subagent that began in a subfolder belongs to the folder that its session began in', () => {
  expect(projectDirOf('/c/projects/-my-shop/s/subagents/agent-1.jsonl', '/my shop/src')).toBe('/my shop')
  expect(projectDirOf('/elsewhere/copy.jsonl', '/my shop/src')).toBe('/my shop/src')
})

test('an excerpt of an excerpt is the same', () => {
  const once = excerpt({
    kind: 'call',
    text: '😀'.repeat(900),
    input: { content: 'line\n'.repeat(900), list: [[[[[1]]]]] },
  })
  expect(JSON.stringify(once).length).toBeLessThan(1300)
  expect(excerpt({ kind: 'call', ...once })).toEqual(once)
})

describe('runs of an event without an id', () => {
  const stop = { sessionId: 1, agentId: null, event: 'Stop', callId: null }
  const pairedTimes = (spans, times, fields = {}) => {
    const occasions = spans.map(([from, until]) => ({ ...stop, from, until }))
    const paired = pairRuns(
      occasions,
      times.map((startedAt) => ({ ...stop, command: 'a', startedAt, ...fields })),
    )
    return occasions.map((occasion) => paired.get(occasion)?.map(({ startedAt }) => startedAt) ?? [])
  }

  test('go to one firing each, even where their times are whole seconds', () => {
    expect(
      pairedTimes(
        [
          [5100, 5200],
          [5300, 5400],
        ],
        [5000, 5000],
      ),
    ).toEqual([[5000], [5000]])
  })

  test('go to the nearest firing, and to none that is far off or another agent’s', () => {
    expect(
      pairedTimes(
        [
          [5100, 5200],
          [5300, 5400],
        ],
        [5310, 9000],
      ),
    ).toEqual([[], [5310]])
    expect(pairedTimes([[5100, 5200]], [5150], { agentId: 'a1' })).toEqual([[]])
  })
})
