import type { Severity } from './vocabulary'

/** What holds for every finding of one kind, whether the server finds it or `doctor` does. */
export interface FindingDefinition<Kind extends string = string, Grade extends Severity = Severity> {
  kind: Kind
  /** Completes "this gate…", or stands as its state. */
  words: string
  /** Gravest first. A finding has the first unless it names another. */
  severities: readonly [Grade, ...Grade[]]
  /** Its message holds only figures and names, never a command or a path, so an alert may carry it. */
  quotable?: true
  neverAlerts?: true
  /** Its evidence is a state that the next one overwrites, so past ranges list it from the server's notes. */
  isOverwritten?: true
  /** As an error, it accounts for a trouble; a finding that is only a symptom of that trouble is then dropped. */
  explains?: Trouble
  symptomOf?: Trouble
  /** Coverage shows the gate as broken in its repos. */
  breaksGate?: true
  /** It says that a repo lacks a gate. */
  isGap?: true
  /** Even as a note it stands as the gate's health: the owner raised it, or it puts "working" in doubt. */
  bearsOnHealth?: 'always' | 'until-it-acts'
  /** An error in the settings keeps a gate from starting, unless it has one of these. */
  stillRuns?: true
  neverMatches?: true
}

type Trouble = 'failure' | 'lost-block'

export function defineFinding<Kind extends string, Grade extends Severity>(
  definition: FindingDefinition<Kind, Grade>,
): FindingDefinition<Kind, Grade> {
  return definition
}
