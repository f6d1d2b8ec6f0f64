import type { Command } from 'commander'

export function addTranscriptCommands(program: Command): void {
  program
    .command('import')
    .description("send Claude Code's transcripts to the server; what it already has is skipped")
    .argument('[path...]', "transcript files, or folders of them (default: Claude Code's own)")
    .action(async (paths) => (await import('../transcripts/import')).importTranscripts(paths))
}
