import { type Command, InvalidArgumentError } from 'commander'

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Expected a number up to 65535.')
  return Number(text)
}

export function addServeCommands(program: Command): void {
  program
    .command('start', { isDefault: true })
    .description('serve the dashboard, and collect runs, transcripts and settings')
    .option('--port <port>', 'the port to listen on', parsePort, 4777)
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--no-open', 'do not open a browser')
    .allowExcessArguments()
    .action(async (options, { args }: Command) => {
      // Being the default, this command is also handed every misspelt one.
      if (args.length > 0) program.error(`error: unknown command '${args[0]}'`)
      await (await import('../serve/start')).start(options)
    })

  program
    .command('open')
    .description('print and open a fresh sign-in link')
    .option('--no-open', 'only print the link')
    .action(async (options) => (await import('../serve/open-browser')).openDashboard(options))

  program
    .command('demo')
    .description('show the dashboard on a made-up studio')
    .option('--port <port>', 'the port to listen on', parsePort, 4778)
    .option('--no-open', 'do not open a browser')
    .action(async (options) => (await import('../serve/demo')).demo(options))
}
