import type { Command } from 'commander'

export function addAdminCommands(program: Command): void {
  const tokens = () => import('../admin/tokens')
  const token = program.command('token').description('create, list and revoke tokens that can only send, or only read')
  token
    .command('create')
    .description('make a token for one machine, and show it once')
    .argument('<name>', 'whose it is, such as the machine’s name')
    .option('--read', 'one that reads gates, findings, blocks and flags, and sends nothing')
    .action(async (name, options) => (await tokens()).createToken(name, options))
  token
    .command('list', { isDefault: true })
    .description('list the tokens, and when each was last used')
    .action(async () => (await tokens()).listTokens())
  token
    .command('revoke')
    .description('stop a token from working, at once')
    .argument('<name>')
    .action(async (name) => (await tokens()).revokeToken(name))

  program
    .command('forget')
    .description('delete a session, a repo or a piece of text for good, after showing what will go')
    .option('--session <id>', 'a session, by the id at the foot of its screen')
    .option('--repo <name>', 'a repo, by its name or its path')
    .option('--text', 'a text, read from stdin, wherever it occurs')
    .option('--expired', 'the old prompts, replies and subjects that 0.2.0 promised to keep')
    .option('-y, --yes', 'do not ask')
    .action(async (options) => (await import('../admin/forget')).forgetCommand(options))

  program
    .command('backup')
    .description('copy the database into one file, also while the server runs')
    .argument('[path]', 'a new file, or a folder (default: ~/.gatewatch/backups)')
    .action(async (path) => (await import('../admin/backups')).backupCommand(path))

  program
    .command('restore')
    .description('replace the database with a backup, keeping a copy of what was there')
    .argument('<file>', 'a backup, or a Gatewatch SQLite database')
    .action(async (file) => (await import('../admin/backups')).restoreCommand(file))
}
