import { type Command, InvalidArgumentError, Option } from 'commander'
import { LABELS, SEVERITIES } from '@/core/vocabulary'

const print = () => import('../reads/print-reads')

export function positive(text: string): number {
  if (!/^[1-9]\d{0,6}$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.')
  return Number(text)
}

export function addReadCommands(program: Command): void {
  const read = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option('--gate <name>', 'only this gate')
      .option('--repo <name>', 'only this repo')
      .option('--persona <name>', 'only this persona')
      .option('--agent <name>', 'only this agent, such as claude-code or codex')
      .option('--json', 'print JSON')
  const readRange = (name: string, description: string): Command =>
    read(name, description)
      .addOption(
        new Option('--days <count>', 'the last so many days (default: 30)').argParser(positive).conflicts('from'),
      )
      .option('--from <date>', 'the first day, such as 2026-08-14')
      .option('--to <date>', 'the last day')

  readRange('gates', 'list the gates with their health and figures, worst first')
    .option('--archived', 'the archived ones instead')
    .action(async (options) => (await print()).printGates(options))

  readRange('findings', 'list what is wrong, worst first, and how to fix it')
    .addOption(new Option('--severity <least>', 'only those that are at least this grave').choices(SEVERITIES))
    .option('--dismissed', 'the dismissed ones instead')
    .action(async (options) => (await print()).printFindings(options))

  readRange('blocks', 'list what gates stopped, newest first')
    .option('--verdict <list>', 'verdicts joined by commas, or fires, or all (default: block,halt)')
    .addOption(new Option('--label <label>', 'only those with this label').choices([...LABELS, 'any', 'none']))
    .option('--unenforced', 'what a paused gate, or one on trial, would have stopped')
    .option('--tool <name>', 'only calls of this tool')
    .option('--session <id>', 'only this session')
    .option('--search <text>', 'text in what was tried, or in the gate’s reason')
    .option('--limit <count>', 'at most this many (default: 20)', positive)
    .action(async (options) => (await print()).printBlocks(options))

  read('flags', 'list the gates flagged as too strict or too loose, or print one flag as a task')
    .argument('[id]', 'a flag, by its number', positive)
    .addOption(new Option('--status <status>', '(default: open)').choices(['open', 'fixed', 'dismissed', 'all']))
    .action(async (id, options) => (await print()).printFlags(id, options))

  program
    .command('mcp')
    .description('offer those reads to an agent, as an MCP server on stdin and stdout')
    .action(async () => (await import('../reads/mcp')).serveMcp())
}
