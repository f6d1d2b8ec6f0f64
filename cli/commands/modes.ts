import { type Command, InvalidArgumentError } from 'commander'

const UNIT_SECONDS = { s: 1, m: 60, h: 3600, d: 86_400 }
const LONGEST_PAUSE_DAYS = 30
export const FOLDERS =
  'every repo under these folders (default: this repo, every known one, your own settings and your plugins)'

function seconds(text: string): number {
  const parts = /^(?:\d+(?:\.\d+)?[smhd])+$/.test(text) ? [...text.matchAll(/([\d.]+)(.)/g)] : []
  const total = parts.reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_SECONDS[unit as 's'], 0)
  if (total < 1) throw new InvalidArgumentError('Expected a time such as 30m, 2h or 1d.')
  if (total > LONGEST_PAUSE_DAYS * UNIT_SECONDS.d) {
    throw new InvalidArgumentError(`A pause lasts at most ${LONGEST_PAUSE_DAYS} days.`)
  }
  return total
}

export function addModeCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('<gate>')
      .argument('[dir...]', FOLDERS)
      .option('-y, --yes', 'do not ask before writing')

  command('pause', 'keep a gate running and recorded, but without effect, for a time')
    .requiredOption('--for <time>', 'how long, such as 30m, 2h or 1d', seconds)
    .action(async (gate, folders, options) => (await import('../modes/pause')).pause(gate, folders, options))

  command('trial', 'run a new gate, or a candidate beside the live one, without effect')
    .option('--command <candidate>', 'the shell command to try beside the live gate')
    .option('--drop', 'take the candidate away')
    .action(async (gate, folders, options) => (await import('../modes/trial')).trial(gate, folders, options))

  command('enforce', 'end a pause, or make a trial live').action(async (gate, folders, options) =>
    (await import('../modes/enforce')).enforce(gate, folders, options),
  )
}
