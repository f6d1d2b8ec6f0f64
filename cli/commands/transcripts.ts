import type { Command } from 'commander'

export function addTranscriptCommands(_program: Command): void {}
