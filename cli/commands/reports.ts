import { Argument, type Command, Option } from 'commander'

const FORMATS = ['html', 'md', 'csv', 'json']

export function addReportCommands(program: Command): void {
  program
    .command('report')
    .description('write the report of one week')
    .option(
      '--week <week>',
      'an ISO week such as 2026-W33 (default: the last full week, or this one if only it has runs)',
    )
    .addOption(new Option('--format <format>', 'by default, the extension of --out, else md').choices(FORMATS))
    .option('--repo <name>', 'only this repo')
    .option('--persona <name>', 'only this persona')
    .option('--agent <name>', 'only this agent, such as claude-code or codex')
    .option('--out <file>', 'write to this file instead of standard output')
    .action(async (options) => (await import('../reports/report')).report(options))

  program
    .command('outcome')
    .description('record a grader’s result for a session, for comparisons')
    .argument('<session>', 'Claude Code’s session id')
    .addArgument(new Argument('<result>').choices(['pass', 'fail']))
    .option('--check <name>', 'the check that it is the result of, where a session has several')
    .action(async (session, result, { check }) =>
      (await import('../reports/report')).outcome({ session, result, check }),
    )
}
