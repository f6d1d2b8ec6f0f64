import type { Command } from 'commander'

export function addClientCommands(program: Command): void {
  program
    .command('import')
    .description("send Claude Code's transcripts to the server; what it already has is skipped")
    .argument('[path...]', "transcript files, or folders of them (default: Claude Code's own)")
    .action(async (paths) => (await import('../client/import')).importTranscripts(paths))

  program
    .command('status')
    .description('say whether data is flowing, and if not, why')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('../client/status')).status(options))

  program
    .command('connect')
    .description("send this machine's data to a server elsewhere")
    .argument('<url>', "the server's address")
    .option('--token <token>', 'a token from `gatewatch token create`; else GATEWATCH_TOKEN, else asked for')
    .action(async (url, options) => (await import('../client/connect')).connectTo(url, options))

  program
    .command('collect')
    .description('on a connected machine, send runs, transcripts and settings without serving a dashboard')
    .action(async () => (await import('../serve/collect')).collect())
}
