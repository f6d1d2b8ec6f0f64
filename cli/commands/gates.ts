import { type Command, Option } from 'commander'
import { AGENT_NAMES } from '@/core/vocabulary'
import { positive } from './reads'

const jobs = () =>
  new Option('--jobs <count>', 'gates to run at once (default: 1 where they share files)').argParser(positive)
const inPlace = () =>
  new Option('--in-place', 'run gates in the repo itself, not in a copy, so that what they write stays')
const agent = (meaning: string) => new Option('--agent <name>', meaning).choices(AGENT_NAMES)

export function addGateCommands(program: Command): void {
  program
    .command('test')
    .description('run the cases in .claude/gates against their gates')
    .argument('[dir]', 'a project, or a folder of projects (default: the one you are in)')
    .option('--gate <name>', 'only this gate')
    .option('--command <candidate>', 'with --gate, run this shell command in its place')
    .addOption(agent("with this agent's input and rules (default: claude-code)"))
    .option('--probe', 'also vary the must-block cases, and report those that get through')
    .option('--json', 'print JSON')
    .option('--junit [file]', 'write JUnit XML to a file, or print it')
    .addOption(jobs())
    .addOption(inPlace())
    .action(async (dir, options) => (await import('../gate-kit/test-gates')).testGates(dir, options))

  program
    .command('replay')
    .description('run a gate on recorded inputs and list the verdicts that flip; fails if a true catch is lost')
    .argument('<gate>')
    .option('--command <candidate>', 'run this shell command in place of the gate')
    .option('--event <event>', 'where gates on several events share the name')
    .option('--repo <name>', "only this repo's runs")
    .option('--from <date>', 'the first day (default: 30 days ago, and labelled fires of any age)')
    .option('--to <date>', 'the last day')
    .option('--limit <count>', 'at most this many of the newest runs (default: 10000)', positive)
    .option('--force', 'replay a logger or a relay, which will repeat its side effects')
    .option('-y, --yes', 'do not ask first')
    .option('--json', 'print JSON')
    .addOption(jobs())
    .addOption(inPlace())
    .action(async (gate, options) => (await import('../gate-kit/replay-gate')).replayGate(gate, options))

  program
    .command('cases')
    .description("turn a gate's labelled fires into test cases")
    .argument('<gate>')
    .argument('[dir]', 'the project to write them in (default: the one you are in)')
    .option('--repo <name>', "only this repo's fires")
    .option('--limit <count>', 'at most this many new cases in each direction', positive, 50)
    .action(async (gate, dir, options) => (await import('../gate-kit/make-cases')).makeCases(gate, dir, options))

  program
    .command('rollout')
    .description('copy a gate, its cases and its wiring to other repos')
    .argument('<gate>')
    .argument('[dir...]', 'repos, or folders of them (default: the known repos that run an older version)')
    .requiredOption('--from <dir>', 'the repo that has the gate as it should be')
    .option('--overwrite', 'also replace copies that have changes of their own')
    .option('--dry-run', 'show the diff, run the cases and change nothing')
    .option('-y, --yes', 'do not ask first')
    .action(async (gate, folders, options) => (await import('../gate-kit/roll-out')).rollOut(gate, folders, options))

  program
    .command('add')
    .description('list the starter gates, or write one into a repo')
    .argument('[gate]')
    .argument('[dir]', 'the repo (default: the one you are in)')
    .addOption(agent('wire it in the file that this agent reads (default: claude-code)'))
    .option('--trial', 'start it on trial, where it runs and is recorded without effect')
    .option('-y, --yes', 'do not ask first')
    .action(async (gate, dir, options) => (await import('../gate-kit/add-gate')).addGate(gate, dir, options))
}
