import { type Command, Option } from 'commander'
import { AGENT_NAMES } from '@/core/vocabulary'
import { addModeCommands, FOLDERS } from './modes'

const REWRITES = [
  ['install', 'wrap your hooks so that every run is recorded'],
  ['uninstall', 'put your hooks back as they were'],
] as const

export function addSettingsCommands(program: Command): void {
  for (const [direction, description] of REWRITES) {
    program
      .command(direction)
      .description(description)
      .argument('[dir...]', FOLDERS)
      .addOption(new Option('--agent <name>', "only this agent's files; Codex's hooks need it").choices(AGENT_NAMES))
      .option('--dry-run', 'show the diff and change nothing')
      .option('-y, --yes', 'do not ask before writing')
      .action(async (folders, options) =>
        (await import('../settings/rewrite-hooks')).rewriteHooks(direction, folders, options),
      )
  }

  addModeCommands(program)

  program
    .command('doctor')
    .description('find hooks that cannot work, without running any; exits 1 on an error')
    .argument('[dir...]', 'every repo under these folders (default: this repo and every known one)')
    .option('--json', 'print {findings} as JSON')
    .addOption(new Option('--fix', 'show the diff, then make the fixes that have one right answer').conflicts('json'))
    .option('-y, --yes', 'with --fix, do not ask before writing')
    .action(async (folders: string[], options) => {
      if (options.fix) return (await import('../settings/fix-hooks')).fixHooks(folders, options)
      const { printDiagnosis } = await import('../settings/print-diagnosis')
      printDiagnosis(folders, options)
    })
}
