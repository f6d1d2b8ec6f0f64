// Reads pass, what is on the allowlist passes, and everything else asks you first. Every program in a command must be
// allowed, so `git status; rm -rf x` asks. Passing grants nothing: your permission rules still apply.

import { resolve } from 'node:path'
import { ask, gate, pass, rule } from '../../sdk'
import { inProject, isUnder } from '../shared/files'
import { type Program, plainWords, programsOf } from '../shared/programs'

const OPTIONS = {
  // The allowlist. Let it grow: Gatewatch shows the most frequent asks.
  commands: ['git add', 'git commit', 'npm test', 'npm run build', 'npm run lint', 'pytest', 'go test', 'cargo test'],
  folders: ['src', 'test', 'tests', 'docs'],
  tools: [] as string[],

  // What counts as a read.
  readTools:
    /^(?:Read|Grep|Glob|LSP|WebSearch|WebFetch|ToolSearch|Skill|Agent|ListAgents|AskUserQuestion|TodoWrite|Task\w*|\w+PlanMode|mcp__.+__(?:get|list|read|search)(?:[_-]\w+)?)$/,
  readCommands: [
    ...'basename cat cd cut diff dirname du echo false find grep head jq ls pwd rg sort stat tail test tr true wc which ['.split(
      ' ',
    ),
    ...'blame diff log ls-files rev-parse show status'.split(' ').map((subcommand) => `git ${subcommand}`),
  ],
  // The arguments with which one of those writes a file or runs another program.
  writingArguments: new Map([
    ['find', /^-(?:delete|exec|ok|fprint|fls)/],
    ['git', /^(?:--out|--ext-diff|--exec-path|--config-env)/],
    ['rg', /^--(?:pre|hostname-bin)(?:=|$)/],
    ['sort', /^(?:-[a-zA-Z]*o|--o|--co)/],
  ]),
}

gate(
  'PreToolUse',
  (input) => {
    const { tool_name: tool, tool_input: details } = input
    if (OPTIONS.readTools.test(tool) || OPTIONS.tools.includes(tool)) return pass()

    const path = details.file_path ?? details.notebook_path
    if (typeof path === 'string') {
      return mayWrite(resolve(input.cwd, path)) ? pass() : askAbout(tool, `${tool} of ${inProject(path)}`)
    }
    if (tool !== 'Bash') return askAbout(tool, tool)
    // The parser follows substitutions only eight deep.
    if (String(details.command).split(/\$[({]|`/).length > 9) return askAbout('shell', 'A command this intricate')

    const programs = programsOf(input)
    // After a `cd`, a relative path could lead anywhere.
    const cwd = programs.some(({ name }) => name === 'cd') ? '/' : input.cwd
    const stranger = programs.find((program) => !isAllowed(program, cwd))
    if (!stranger) return pass()
    const { prefixes, path: program, args, writes } = stranger
    const words = [...prefixes, program, ...args, ...writes.map((file) => `> ${file}`)]
    return askAbout(stranger.name || 'shell', `\`${words.join(' ').trim().slice(0, 200)}\``)
  },
  { onError: 'block', wayOut: true },
)

function askAbout(name: string, what: string) {
  rule(name)
  return ask(`${what} is not a read and is not on the allowlist.`)
}

function mayWrite(path: string): boolean {
  return path === '/dev/null' || OPTIONS.folders.some((folder) => isUnder(folder, path))
}

function isAllowed(program: Program, cwd: string): boolean {
  const { name, path, args, prefixes, writes } = program
  // `git -c core.pager=x log` is not the command on the list.
  const leadingFlags = args.slice(0, args.length + 1 - plainWords(program).length)
  if (leadingFlags.includes('-c')) return false
  if (writes.some((file) => /[$`~]/.test(file) || !mayWrite(resolve(cwd, file)))) return false
  // Nor is `sudo ls`, `PATH=. ls` or `./ls`, so an entry must match as it is written.
  const written = [...prefixes, path, ...plainWords(program).slice(1)]
  const isListed = (entry: string) =>
    entry
      .trim()
      .split(/\s+/)
      .every((word, at) => written[at] === word)
  if (OPTIONS.commands.some(isListed)) return true
  const writing = OPTIONS.writingArguments.get(name)
  return OPTIONS.readCommands.some(isListed) && !args.some((arg) => writing?.test(arg))
}
