import type { Command } from 'commander'

export function addGateCommands(_program: Command): void {}
