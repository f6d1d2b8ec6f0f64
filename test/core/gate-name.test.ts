import fc from 'fast-check'
import { expect, test } from 'vitest'
import { gateName } from '@/core/gate-name'

test.each([
  ['uv run .claude/hooks/no-force-push.py', 'no-force-push'],
  ['uv run --with rich --quiet "$CLAUDE_PROJECT_DIR/.claude/hooks/lint.py" --fix', 'lint'],
  ['"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh', 'guard'],
  ['python3 "/My Projects/shop/hooks/guard.py"', 'guard'],
  ['cd "$CLAUDE_PROJECT_DIR" && LEVEL=2 timeout 5 node --no-warnings hooks/guard.mjs 2>/dev/null || true', 'guard'],
  ['[ -x hooks/lock.sh ] && bash -eo pipefail hooks/lock.sh clear --age 60', 'lock clear'],
  ["bash -lc 'exec ~/bin/guard.rb'", 'guard'],
  ['source ~/.nvm/nvm.sh && node guard.js', 'guard'],
  ['python3 a/notify.py || python a/notify.py', 'notify'],
  ['./format.sh && ./lint.sh', 'format + lint'],
  ['kit-hooks run file-guard', 'kit-hooks run file-guard'],
  ['npx -y @acme/guard@latest hooks pre-edit --file "$F"', 'guard hooks pre-edit'],
  ['npm run -s lint', 'npm run lint'],
  ['python -m guards.secrets', 'guards.secrets'],
  ['node ${CLAUDE_PLUGIN_ROOT}/bin/run-hook.mjs pretool/secrets', 'pretool/secrets'],
  ['node tools/spellcheck/dist/index.js', 'spellcheck'],
  ['guard.sh --rule secrets --level 3', 'guard secrets'],
  ['pwsh -NoProfile -ExecutionPolicy Bypass -File .claude/hooks/Guard.ps1', 'Guard'],
  [`node -e "require(process.argv[1])" "$CLAUDE_PROJECT_DIR"/.claude/hooks/protect.js`, 'protect'],
  [`python3 -c "import os,runpy;runpy.run_path(os.path.join(os.environ['D'],'hooks','no-marker.py'))"`, 'no-marker'],
  [`node -e "require(root + '/boot.js')" node scripts/run-with-flags.js pre:lint scripts/lint.js a,b`, 'pre:lint lint'],
  ["node -e 'import(`${process.env.ROOT}/hooks/audit.mjs`)' stop", 'audit stop'],
  ['python -c "from guards.secrets import main; main()"', 'guards.secrets'],
  [`bash -c 'exec "$0" "$@"' hooks/guard.sh push`, 'guard push'],
  [`sh -c 'python3 "$1"' _ hooks/guard.py`, 'guard'],
  ['# Keep off main\n[ "$(git branch --show-current)" != main ] || exit 2', 'keep-off-main'],
  ['https://user:secret@hooks.example.com/guard/?key=1', 'hooks.example.com/guard'],
])('%j is %j', (command, name) => expect(gateName(command)).toBe(name))

test.each([
  [`jq -r .x | grep -q rm && { echo 'BLOCKED: Use the trash' >&2; exit 2; }`, /^use-the-trash-[\da-f]{4}$/],
  [`case "$(jq -r .f)" in a/b|*/.env) echo 'Not that file' >&2; exit 2;; esac`, /^not-that-file-[\da-f]{4}$/],
  ['jq -r .tool_input.file_path | xargs prettier --write', /^prettier-[\da-f]{4}$/],
  ['Check that the tests were run: $ARGUMENTS', /^check-that-the-tests-were-run-[\da-f]{4}$/],
])('the inline gate %j is named after what it says or runs', (command, name) => expect(gateName(command)).toMatch(name))

test('inline code that only mentions a script is not named for it', () => {
  expect(gateName(`node -e "if (require('fs').readFileSync(0).includes('setup.py')) process.exit(2)"`)).toMatch(
    /^node-/,
  )
})

test('inline gates that differ only in their logic stay apart', () => {
  const gate = (word: string) => `grep -q ${word} && echo 'Not allowed' >&2 && exit 2`
  expect(gateName(gate('sudo'))).not.toBe(gateName(gate('curl')))
})

test('any text gets a short name', () => {
  const pieces = fc.constantFrom(
    ...'$( ) ${ } ` \' " \\ \n << # ; | [[ sh -c env a/b.sh é 😀 constructor'.split(' '),
    ' ',
  )
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 60, size: 'max' }), (parts) => {
      expect(gateName(parts.join(''))).toMatch(/^.{1,90}$/su)
    }),
    { seed: 1, numRuns: 2000 },
  )
  for (const piece of ['$(', 'env ', "sh -c '", '[[ ', 'a;']) expect(gateName(piece.repeat(30_000))).not.toBe('')
})
