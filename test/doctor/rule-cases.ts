import { wrapCommand } from '@/core/shell/wrapped-command'
import { frontmatter, hookScript, hooksOn, LOCAL_SETTINGS, SETTINGS } from '../support/project'

type Files = Record<string, string | object>
type Entries = Parameters<typeof hooksOn>[1]

const on = (event: string, entries: Entries, matcher?: string, more = {}): Files => ({
  [SETTINGS]: { ...hooksOn(event, entries, matcher), ...more },
})
const pre = (entries: Entries, matcher?: string, more = {}) => on('PreToolUse', entries, matcher, more)
const matching = (matcher: string) => pre('true', matcher)
const script = (name: string, text: string, launcher = '', event = 'PreToolUse'): Files => ({
  ...on(event, `${launcher} ${hookScript(name)}`.trim()),
  [`.claude/hooks/${name}`]: text,
})
const bash = (text: string, event?: string) => script('a.sh', `#!/bin/bash\n${text}\n`, '', event)
const python = (text: string, event?: string) => script('a.py', text, 'python3', event)
const node = (text: string, event?: string) => script('a.js', text, 'node', event)
const parsed = "JSON.parse(require('fs').readFileSync(0, 'utf8'))"
const onBash = (text: string) => ({ ...node(text), ...pre(`node ${hookScript('a.js')}`, 'Bash') })
const withLib = (files: Files, path = '.claude/hooks/lib.sh') => ({ ...files, [path]: '' })
const local = (entries: Entries, matcher?: string) => ({ [LOCAL_SETTINGS]: hooksOn('PreToolUse', entries, matcher) })

/** For each rule, repos where it must fire, by severity, and repos where it must not. `any` depends on the system. */
export const RULE_CASES: Record<
  string,
  Partial<Record<'error' | 'warning' | 'note' | 'any', Files[]>> & { quiet: Files[] }
> = {
  'file-discarded': {
    error: [
      pre({ command: 'true', timeout: '5' }),
      { [SETTINGS]: '{"hooks":{},}' },
      pre('true', '', { model: 5 }),
      { '.claude/agents/a.md': frontmatter('Stop', '"$HOME"/a.sh') },
    ],
    warning: [{ [SETTINGS]: { model: 5 } }],
    quiet: [
      on('Stop', { command: 'true', timeout: '5' }),
      { [SETTINGS]: '' },
      { '.claude/agents/a.md': frontmatter('Stop', 'a') },
    ],
  },
  'file-unreadable': {
    warning: [
      { [SETTINGS]: ' '.repeat(3_000_000) },
      { '.claude/agents/a.md': frontmatter('Stop', 'cat').replaceAll('\n', '\r') },
      { '.claude/agents/a.md': `\n${frontmatter('Stop', 'cat')}` },
      { '.claude/agents/a.md': frontmatter('Stop', 'cat').replace('\n---', '') },
    ],
    quiet: [
      pre('true'),
      { '.claude/agents/a.md': frontmatter('Stop', 'cat').replaceAll('\n', '\r\n') },
      { '.claude/agents/a.md': `# An example\n${frontmatter('Stop', 'cat')}` },
    ],
  },
  'entry-dropped': {
    error: [
      on('Stop', { command: 'true', timeout: '5' }),
      { [SETTINGS]: { hooks: { Stop: [{ type: 'command', command: 'true' }] } } },
    ],
    quiet: [on('Stop', { command: 'true', description: 'mine' })],
  },
  'unknown-event': {
    error: [on('pre_tool_use', 'true')],
    warning: [on('BeforeCommit', 'true')],
    quiet: [on('Interrupt', 'true'), { [SETTINGS]: { hooks: { _comment: 'mine' } } }],
  },
  'misplaced-event': { error: [{ [SETTINGS]: hooksOn('Stop', 'true').hooks }], quiet: [on('Stop', 'true')] },
  'byte-order-mark': { note: [{ [SETTINGS]: '\ufeff{}' }], quiet: [{ [SETTINGS]: '{}' }] },
  'hooks-disabled': {
    error: [{ ...pre('true'), [LOCAL_SETTINGS]: { disableAllHooks: true } }],
    quiet: [{ [SETTINGS]: { disableAllHooks: true } }, pre('true', '', { disableAllHooks: false })],
  },
  'stray-hooks-file': {
    error: [{ '.claude/hooks.json': hooksOn('Stop', 'true') }],
    note: [{ ...pre('true'), '.claude/hooks/hooks.json': hooksOn('Stop', 'true') }],
    quiet: [{ '.claude/hooks/hooks.json': hooksOn('Stop', 'true'), '.claude-plugin/plugin.json': {} }],
  },
  'unused-script': {
    note: [{ ...bash('exit 0'), '.claude/hooks/forgotten.sh': '#!/bin/sh' }],
    quiet: [
      {
        ...python('import rules'),
        '.claude/hooks/rules.py': '',
        '.claude/hooks/a.test.sh': '',
        '.claude/hooks/README.md': '',
      },
    ],
  },
  'matcher-cannot-match': {
    error: [
      'bash',
      'Bash(git add *)',
      'mcp__mail',
      '(',
      '*.ts',
      '^bash$',
      'Ｂash',
      'Edit:.*\\.ts',
      'tool == "Bash"',
    ].map(matching),
    warning: [matching('Edit|write'), matching('Shell'), on('SessionStart', 'true', 'start')],
    quiet: [
      ...[
        '',
        '*',
        'Edit, Write',
        'Task',
        'Bash|CreateFile',
        'bash|Bash',
        'mcp__mail__*',
        'mcp__mail__send',
        '.*delete.*',
        'Bash(.*)',
        '^(?:send|post)_',
      ].map(matching),
      on('SessionStart', 'true', 'startup|compact'),
      on('SubagentStop', 'true', 'my-agent'),
      on('FileChanged', 'true', '^\\.envrc$'),
    ],
  },
  'if-cannot-match': {
    error: [
      on('Stop', { command: 'true', if: 'Bash(git *)' }),
      ...['Edit|Bash', 'Bash(a)|Bash(b)', 'bash(a)', 'Edit(*.ts)'].map((rule) =>
        pre({ command: 'true', if: rule }, 'Bash'),
      ),
    ],
    quiet: [
      pre({ command: 'true', if: 'Bash(gh pr merge:*)' }, 'Bash'),
      pre({ command: 'true', if: 'mcp__mail__send' }),
    ],
  },
  'ignored-option': {
    note: [on('Stop', 'true', 'Bash'), pre({ command: 'true', once: true })],
    quiet: [on('Stop', 'true', '*'), matching('Bash')],
  },
  'unsupported-type': {
    error: [
      on('PostCompact', { type: 'prompt', prompt: 'Reload.' }),
      on('SessionStart', { type: 'http', url: 'https://example.com' }),
    ],
    quiet: [
      on('Stop', { type: 'prompt', prompt: 'Done?' }),
      on('SessionEnd', { type: 'http', url: 'https://example.com' }),
    ],
  },
  'missing-script': {
    error: [
      withLib(bash('cd "$(dirname "$0")" || exit 1\n. ./lib.sh'), 'lib.sh'),
      bash('cd "$CLAUDE_PROJECT_DIR/.claude" && source hooks/lib.sh'),

      pre(hookScript('gone.sh')),
      pre('python3 ~/gone.py'),
      pre({ command: 'node', args: ['${CLAUDE_PROJECT_DIR}/gone.js'] }),
      pre(wrapCommand('sh gone.sh')),
      pre(`node -e 'require(process.argv[1])' ${hookScript('gone.js')}`),
      bash('here="$(cd "$(dirname "$0")" && pwd)"\nsource "$here/../common.sh"\ncheck_call'),
      bash('. "${BASH_SOURCE[0]%/*}/lib" || exit 0'),
      bash('ROOT="${CLAUDE_PROJECT_DIR:-.}"\nLIB=$ROOT/lib\npython3 "$LIB/check.py"'),
      { ...bash('. "$(dirname "$0")/b"'), '.claude/hooks/b': 'source ~/gone.sh' },
      node("const { check } = require('./lib/check')"),
    ],
    quiet: [
      withLib(bash('cd "$(dirname "$0")" || exit 1\n. ./lib.sh')),
      withLib(bash('here=$(cd "$(dirname "$0")" && pwd)\n. ./lib.sh\ncd /'), 'lib.sh'),
      bash('if [ -d sub ]; then cd sub; fi\n. ./lib.sh'),
      bash('cd "$(jq -r .cwd)"\n. ./lib.sh'),

      { ...bash('. "$(dirname "$0")/b"'), '.claude/hooks/b': '. "$(dirname "$0")/b"' },
      bash('[ -f ~/.extra ] && . ~/.extra\nif [[ -d .venv ]]; then source .venv/bin/activate; fi'),
      bash('source ~/.extra 2>/dev/null || true\nsource "$KIT/a.sh"'),
      bash('cd "$1" && ./build.sh\nunused() { . ~/gone.sh; }'),
      bash('echo true > /tmp/made-now.sh; sh /tmp/made-now.sh'),
      { ...node("require('./b')\ntry {\n  require('./extra')\n} catch {}"), '.claude/hooks/b.js': '' },
      bash('exit 0'),
      pre('[ -x ./maybe.sh ] && ./maybe.sh'),
      pre('"$TOOLS"/guard.sh'),
      pre('go run example.com/guard'),
      pre('case "$1" in src/a|docs/b) exit 2;; esac'),
      pre({ type: 'prompt', prompt: 'docs/rules.sh says what is allowed' }),
      { ...pre('cd "$CLAUDE_PROJECT_DIR/my tools" && sh a.sh'), 'my tools/a.sh': '' },
    ],
  },
  'not-executable': { error: [script('a.sh', 'exit 0')], quiet: [script('a.sh', 'exit 0', 'bash'), bash('exit 0')] },
  'relative-path': {
    warning: [pre('uv run .claude/hooks/a.py'), pre('cd tools && ./a.sh')],
    quiet: [
      bash('exit 0'),
      pre('cd "$CLAUDE_PROJECT_DIR" && ./a.sh'),
      pre('"$(git rev-parse --show-toplevel)/a.sh"'),
      on('SessionStart', './a.sh'),
      pre('./a.sh', '', { env: { CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1' } }),
    ],
  },
  'unquoted-path': {
    note: [pre('node ${CLAUDE_PROJECT_DIR}/a.js')],
    quiet: [bash('exit 0'), pre({ command: 'node', args: ['${CLAUDE_PROJECT_DIR}/a.js'] })],
  },
  'windows-path': {
    error: [pre('python .claude\\hooks\\a.py'), pre('node "C:\\tools\\a.js"')],
    quiet: [pre({ command: 'python .claude\\hooks\\a.py', shell: 'powershell' }), pre("grep -E '\\.claude\\b'")],
  },
  'crlf-script': {
    error: [script('a.py', '#!/usr/bin/env python3\r\n'), script('a.sh', 'exit 0\r\n', 'bash')],
    quiet: [python('#!/usr/bin/env python3\r\npass\r\n'), bash('exit 0')],
  },
  'no-shebang': {
    error: [script('a.py', 'import sys'), script('a.sh', '\ufeff#!/bin/bash')],
    quiet: [python('import sys'), script('a.sh', 'exit 0')],
  },
  'bash-syntax': {
    any: [
      pre('if [[ $a =~ (b|c) ]]; then exit 2; fi'),
      pre('source ~/.rc'),
      script('a.sh', '#!/bin/bash\n[[ -n $a ]]', 'sh'),
    ],
    quiet: [pre("bash -c '[[ -n $a ]]'"), pre("grep '[[:space:]]'"), bash('[[ -n $a ]]')],
  },
  'missing-program': {
    warning: [
      python('import json, no_such_module'),
      python('from no_such_module.rules import check'),

      pre('no-such-program run'),
      bash('answer=$(echo "$1" | no-such-program 5 grep -c marker) || exit 0\nexit 2'),
      bash('check() { env A=1 no-such-program; }\nif check; then exit 2; fi'),
      bash('command -v no-such-program >/dev/null || exit 0\nno-such-program || exit 2'),
      bash('if ! command -v no-such-program &>/dev/null; then\n  exit 0\nfi\nno-such-program || exit 2'),
      python('subprocess.run(["no-such-program", "scan"])'),
      node("execSync('no-such-program scan')"),
      script('a.rb', '#!/usr/bin/env no-such-program'),
      { ...script('a.sh', '#!/bin/sh\nx=$(jq .)'), ...pre(hookScript('a.sh'), '', { env: { PATH: '/nowhere' } }) },
    ],
    quiet: [
      python(
        'import sqlite3\ntry:\n    import no_such_module\nexcept ImportError:\n    pass\n"""\nimport no_such_module\n"""',
      ),
      withLib(python('import no_such_module'), '.claude/hooks/no_such_module.py'),
      python('import sys\nsys.path.insert(0, "lib")\nimport no_such_module'),

      pre('cat; exit 0'),
      pre('command -v no-such-program && no-such-program'),
      pre('say() { echo; }; say'),
      pre('no-such-program || true'),
      { ...node('require("fs")'), ...pre(`node -e 'require(process.argv[1])' ${hookScript('a.js')}`) },
      bash(
        'list=(\n  no-such-program\n)\n(( count++ ))\ncase $1 in\n  no-such-program) ;;\nesac\ncat <<E\nno-such-program\nE',
      ),
      bash('if [ "$(uname)" = Plan9 ]; then no-such-program; fi'),
      bash('no-such-program 2>/dev/null || cat'),
      bash('source "$KIT/a.sh"\nno_such_function'),
      {
        ...bash('. "$(dirname "$0")/b"\nsay_it'),
        '.claude/hooks/b': 'function say_it { :; }\nidle() { no-such-program; }',
      },
      python('if shutil.which("no-such-program"): subprocess.run(["no-such-program"])'),
    ],
  },
  'unset-variable': {
    error: [
      pre('echo "$CLAUDE_TOOL_INPUT" | grep rm'),
      python('os.environ.get("TOOL_INPUT")'),
      pre('"${CLAUDE_PLUGIN_ROOT}/a.sh"'),
      bash('echo $CLAUDE_FILE_PATHS'),
      node('const { TOOL_ARGS } = process.env'),
      pre('if echo "$INPUT" | jq -r .tool_input.command | grep -q marker; then exit 2; fi'),
      pre(`bash -c '[[ "$HOOK_PAYLOAD" == *rm* ]] && exit 2'`),
      node('if (/rm/.test(process.env.COMMAND)) process.exit(2)'),
      python('os.environ["EVENT_JSON"]'),
    ],
    warning: [
      bash('if echo "$1" | grep -q force; then exit 2; fi'),
      python('import sys\nif "force" in sys.argv[1]: sys.exit(2)'),

      bash('branch=$(git branch --show-current)\necho "$brnach" | grep -q main && exit 2'),
      bash('echo A=1 >> "$CLAUDE_ENV_FILE" || exit 2'),
    ],
    note: [bash('input=${CLAUDE_TOOL_INPUT:-$(cat)}')],
    quiet: [
      bash('[ "$1" = --help ] && exit 0\ngrep -q force && exit 2'),
      bash('deny() { echo "$1" >&2; exit 2; }\n[ -e lock ] && deny No'),
      { ...bash('[ -e "$1" ] && exit 2'), ...pre(`${hookScript('a.sh')} lock`) },

      bash('TOOL_NAME=$(jq -r .tool_name)\necho "$TOOL_NAME"'),
      bash('read -r TOOL_INPUT\necho $TOOL_INPUT'),
      bash('# not $CLAUDE_TOOL_INPUT'),
      bash('source "$KIT/input"\necho $TOOL_NAME'),
      pre('echo $CLAUDE_PROJECT_DIR'),
      bash('echo A=1 >> "$CLAUDE_ENV_FILE"', 'SessionStart'),
      bash('[ "$SKIP_CHECKS" = 1 ] && exit 0\n[ -n "$WEBHOOK" ] && echo "$WEBHOOK" >> "${LOG_FILE:-log}"\nexit 2'),
      bash("for f in a; do echo $f $RANDOM $1; done; jq --arg a b '$a'; awk '{ print $NF }'; : ${b:=1}; echo $b"),
      { ...bash('. "$(dirname "$0")/b"\necho $INPUT'), '.claude/hooks/b': 'INPUT=$(cat)' },
      pre('echo $INPUT', '', { env: { INPUT: 'a' } }),
      python('json.load(sys.stdin)\nos.environ.get("DEBUG")\nsys.exit(2)'),
    ],
  },
  'unknown-field': {
    warning: [
      onBash(`const { tool_name, tool_params = {} } = ${parsed}\nprocess.exit(2)`),
      onBash(`const { tool_input: { cmd = '' } = {} } = ${parsed}\nprocess.exit(2)`),
      onBash(`const call = ${parsed}\nconst { tool_input } = call\nif (tool_input.cmd) process.exit(2)`),
      onBash(`const { tool_input: args } = ${parsed}\nconst { cmd } = args\nprocess.exit(2)`),

      python('event = json.load(sys.stdin)\noutput = str(event.get("tool_result", ""))', 'PostToolUse'),
      python('raw = sys.stdin.read()\ndata = json.loads(raw)\nprint(data["user_prompt"])', 'UserPromptSubmit'),
      bash('input=$(cat)\ncmd=$(echo "$input" | jq -r \'.command // empty\')'),
      bash('read -r line\njq -r .toolInput.command <<< "$line"'),
      pre('jq -r .tool_input.path', 'Edit|Write'),
      pre('jq -r .tool_response.stdout'),
      bash('main() {\n  local input; input=$(cat)\n  echo "$input" | jq .tool\n}\nmain "$@"'),
      python('def read():\n    return json.load(sys.stdin)\ncall = read()\ncall["tool"]'),
      node(
        'process.stdin.on("end", () => {\nconst call = JSON.parse(Buffer.concat(chunks).toString())\ncall.input\n})',
      ),
      pre(`python3 -c "import json,sys; print(json.load(sys.stdin)['parameters'])"`),
      node("const call = JSON.parse(require('fs').readFileSync(0, 'utf8'))\nif (call.toolName) process.exit(2)"),
      node(
        "let s = ''\nprocess.stdin.on('data', (c) => (s += c)).on('end', () => {\nconst { tool } = JSON.parse(s)\n})",
      ),
      {
        ...python('d = json.load(sys.stdin)\nt = d.get("tool_input", {})\nif t.get("cmd"): sys.exit(2)'),
        ...pre(`python3 ${hookScript('a.py')}`, 'Bash'),
      },
    ],
    note: [bash('i=$(cat)\necho "$i" | jq .session_id\necho "$i" | jq .timestamp')],
    quiet: [
      onBash(`const { tool_input: { command: cmd = 'a, b' } = {}, ...rest } = ${parsed}\nprocess.exit(2)`),
      onBash(
        `const { tool_input } = ${parsed}\nconst { command } = tool_input\nif (tool_input.command.length) process.exit(2)`,
      ),

      bash("jq -r '.tool_response // .tool_result'", 'PostToolUse'),
      pre("jq -r '.tool_input.file_path // .tool_input.path'", 'Edit'),
      bash('name() { jq .name; }\ngit log | name'),
      pre('jq -r .tool_input.anything', 'mcp__db__query'),
      pre("jq -r '.tool_input | .command'", 'Bash'),
      bash('jq .version package.json\ngit log | jq .name\njq -n .a\nx=$(cat a)\necho "$x" | jq .b'),
      pre(`git log | python3 -c "import json,sys; print(json.load(sys.stdin)['name'])"`),
      python('data = json.load(sys.stdin)\ndata = json.load(open("a"))\ndata["rules"]'),
      python('data = json.load(sys.stdin)\ndata["logged_at"] = 1\ndata.items()'),
      node("const input = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input\ninput.command"),
      {
        ...bash('jq .tool_response'),
        [LOCAL_SETTINGS]: hooksOn('PostToolUse', hookScript('a.sh')),
      },
    ],
  },
  'timeout-units': {
    warning: [pre({ command: 'true', timeout: 5000 }), pre({ command: 'true', timeout_ms: 5000 })],
    quiet: [pre({ command: 'true', timeout: 600 }), pre({ command: 'true', timeout: 1800 })],
  },
  'unwrapped-twin': {
    error: [{ ...pre(wrapCommand('true'), 'Bash'), ...local('true') }],
    quiet: [
      { ...pre(wrapCommand('true')), ...local(wrapCommand('true')) },
      { ...pre(wrapCommand('true'), 'Bash'), ...local('true', 'Edit') },
    ],
  },
  duplicate: {
    warning: [{ ...bash('exit 0'), ...local('bash .claude/hooks/a.sh', 'Bash') }],
    quiet: [
      { ...pre('true'), ...local('true') },
      { ...pre(wrapCommand('true')), ...local('true') },
      pre(['./a.sh one', './a.sh two']),
      pre(['MODE=a ./a.sh', 'MODE=b ./a.sh']),
      pre([
        { command: './a.sh', if: 'Bash(a)' },
        { command: './a.sh', if: 'Bash(b)' },
      ]),
    ],
  },
  'exit-1-block': {
    warning: [pre('grep -q rm && exit 1'), python('print("Blocked: no")\nsys.exit(1)')],
    quiet: [
      bash('command -v jq || exit 1'),
      bash('echo Blocked; exit 1\nexit 2'),
      pre({ command: 'exit 1', onFailure: 'block' }),
      on('PostToolUse', 'exit 1'),
    ],
  },
  'async-guard': {
    warning: [pre({ command: 'exit 2', async: true })],
    quiet: [pre({ command: 'cat >>log', async: true }), pre('exit 2')],
  },
  'verdict-shape': {
    warning: [
      pre(`echo '{"decision": "deny"}'`),
      python('print(json.dumps({"hookSpecificOutput": {"permissionDecision": "deny"}}))'),
    ],
    quiet: [
      pre(`echo '{"decision": "block"}'`),
      pre(`echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'`),
    ],
  },
  'no-effect': {
    warning: [
      python('print(json.dumps({"result": "block", "reason": "No."}))'),
      pre(`echo '{"block": true}'`),
      node('console.log(JSON.stringify({ continue: false }))'),
      bash('cat >> "$CLAUDE_PROJECT_DIR/events.log"', 'WorktreeCreate'),
    ],
    quiet: [
      pre(`echo '{"decision": "block", "continue": false}'`),
      pre(`echo '{"block": true}' >&2; exit 2`),
      node('console.log(JSON.stringify({ continue: false }))', 'Stop'),
      bash('cat >> log\nmktemp -d', 'WorktreeCreate'),
      on('WorktreeCreate', 'make-tree'),
    ],
  },
  'reason-on-stdout': {
    warning: [bash('echo "Not that"\nexit 2')],
    quiet: [bash('echo "Not that" >&2\nexit 2'), bash('echo "$a" | grep -q b && exit 2')],
  },
  'stop-loop-risk': {
    note: [bash('exit 2', 'Stop')],
    quiet: [bash('jq -e .stop_hook_active && exit 0\nexit 2', 'Stop'), bash('exit 0', 'Stop'), bash('exit 2')],
  },
  'stale-transcript': {
    note: [python('[m["content"] for m in load(i["transcript_path"]) if "assistant" in m]', 'Stop')],
    quiet: [
      python('copy(i["transcript_path"])', 'Stop'),
      python('i.get("last_assistant_message") or last("assistant", i["transcript_path"])', 'Stop'),
    ],
  },
  'starts-claude': {
    warning: [bash('summary=$(claude -p "Sum up")', 'Stop'), python('run(["claude", "-p", text])', 'SessionEnd')],
    quiet: [bash('claude --bare -p "Sum up"', 'Stop'), bash('echo "Try claude -p"', 'Stop')],
  },
  'opens-stream': {
    any: [bash('echo no >/dev/stderr'), script('a.js', "fs.readFileSync('/dev/stdin')", 'node')],
    quiet: [bash('echo no >&2'), bash(`awk '{ print > "/dev/stderr" }'`)],
  },
  'slow-launcher': {
    warning: [
      pre('npx guard@latest'),
      pre('jq -r .tool_input.command | xargs -I{} npx checker@latest check {}'),
      bash('cat | pnpm dlx guard@next'),
    ],
    note: [pre('npx guard')],
    quiet: [pre('grep -q .ts && npx tsc'), on('Stop', 'npx guard@latest'), pre({ command: 'npx guard', async: true })],
  },
  'shell-bypass': {
    note: [pre('exit 2', 'Edit|Write')],
    quiet: [{ ...pre('exit 2', 'Edit'), ...local('exit 2', 'Bash') }, pre('cat >>log', 'Edit')],
  },
  'powershell-unguarded': {
    warning: [pre('true', 'Bash', { env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' } })],
    quiet: [matching('Bash'), pre('true', 'Bash|PowerShell', { env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' } })],
  },
  'agent-hook-trust': {
    note: [
      { '.claude/agents/a.md': frontmatter('PreToolUse', 'exit 2') },
      { '.claude/agents/a.md': frontmatter('PreToolUse', 'exit 2').replace('hooks:', '"hooks" :') },
    ],
    quiet: [
      { '.claude/skills/a/SKILL.md': frontmatter('PreToolUse', 'exit 2') },
      { '.claude/agents/a.md': frontmatter('PreToolUse', 'cat') },
    ],
  },
}
