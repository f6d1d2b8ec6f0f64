#!/usr/bin/env node
import { Command } from 'commander'
import { isUserFault } from '@/core/user-error'
import { description, version } from '@/package.json'
import { addAdminCommands } from './commands/admin'
import { addClientCommands } from './commands/client'
import { addGateCommands } from './commands/gates'
import { addReadCommands } from './commands/reads'
import { addReportCommands } from './commands/reports'
import { addServeCommands } from './commands/serve'
import { addSettingsCommands } from './commands/settings'
import { printable } from './terminal'

// Each command imports its work when it runs, so that `--help` loads almost nothing.
const program = new Command('gatewatch').description(description).version(version).showHelpAfterError()
addServeCommands(program)
addSettingsCommands(program)
addReadCommands(program)
addGateCommands(program)
addReportCommands(program)
addClientCommands(program)
addAdminCommands(program)

// `gatewatch report | head` is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

try {
  await program.parseAsync()
} catch (error) {
  if (!isUserFault(error)) throw error
  console.error(`gatewatch: ${printable(error.message)}`)
  process.exitCode = 1
}
