import { type Command, InvalidArgumentError, Option } from 'commander'

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Expected a number up to 65535.')
  return Number(text)
}

const port = () => new Option('--port <port>', 'the port to listen on').argParser(parsePort).default(4777)
const host = () => new Option('--host <host>', 'the address to listen on').default('127.0.0.1')

export function addServeCommands(program: Command): void {
  program
    .command('start', { isDefault: true })
    .description('serve the dashboard, and collect runs, transcripts and settings')
    .addOption(port())
    .addOption(host())
    .option('--no-open', 'do not open a browser')
    .allowExcessArguments()
    .action(async (options, { args }: Command) => {
      // Being the default, this command is also handed every misspelt one.
      if (args.length > 0) program.error(`error: unknown command '${args[0]}'`)
      await (await import('../serve/start')).start(options)
    })

  const work = () => import('../service/service')
  const service = program.command('service').description('keep Gatewatch running, with systemd or launchd')
  service
    .command('install')
    .description('run it now and after every restart, with the variables that are set now')
    .addOption(port())
    .addOption(host())
    .action(async (options) => (await work()).installService(options))
  service
    .command('uninstall')
    .description('stop it and remove the service')
    .action(async () => (await work()).uninstallService())
  service
    .command('status')
    .description('say whether it is running; exits 1 if not')
    .action(async () => (await work()).serviceStatus())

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
