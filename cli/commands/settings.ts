import type { Command } from 'commander'

export function addSettingsCommands(_program: Command): void {}
