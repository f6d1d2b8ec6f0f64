// When a persona's turn ends and the next one has mail, starts that persona. It goes with inbox-lock and activity-log.
// Three things keep personas from triggering each other for ever: it does nothing while stop_hook_active is set, it
// hands the same mail over only once, and a chain ends after maxHops. Each hand-over starts a paid session.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, openSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { gate, gaveUp, handoff, isRehearsal, pass, projectDir, warn } from '../../sdk'
import { releaseSlot, takeSlot } from '../../sdk/slots'
import { filesUnder } from '../shared/files'
import { inboxOf, nextAfter, personaOf } from '../shared/team'

const OPTIONS = {
  folder: 'team',
  // In the order of hand-over; keep it the same in activity-log. The first is working when GATEWATCH_PERSONA is not set.
  // Do not set that variable in the settings' env, which would override the one that a hand-over sets.
  team: ['planner', 'builder', 'reviewer', 'publisher'],
  maxHops: 4,
  command: ['claude', '-p', 'You are the {persona}. Act on each file in {inbox}, and delete it when you have.'],
}

gate('Stop', async (input) => {
  if (input.stop_hook_active) return pass()
  const persona = personaOf(input, OPTIONS.team[0] ?? '')
  const next = nextAfter(OPTIONS.team, persona)
  if (!next) return pass()
  const inbox = inboxOf(OPTIONS.folder, next)
  const mail = filesUnder(inbox).map((path) => `${path} ${statSync(resolve(projectDir(), path)).mtimeMs}`)
  if (mail.length === 0) return pass()

  const hop = (Number(process.env.RELAY_HOP) || 0) + 1
  if (hop > OPTIONS.maxHops) {
    gaveUp()
    return warn(`The relay stopped after ${OPTIONS.maxHops} hand-overs. There is mail for ${next} in ${inbox}.`)
  }
  if (!takeSlot(mail.join('\n'), 1)) return pass()

  const log = resolve(projectDir(), OPTIONS.folder, 'relay.log')
  try {
    if (!isRehearsal()) await start(next, inbox, hop, log)
  } catch (error) {
    releaseSlot(mail.join('\n'), 1)
    throw error
  }
  appendFileSync(log, `${new Date().toISOString()} hop ${hop}: ${persona} -> ${next}\n`)
  handoff(next)
  return pass()
})

async function start(persona: string, inbox: string, hop: number, log: string): Promise<void> {
  const [program = '', ...args] = OPTIONS.command.map((word) =>
    word.replaceAll('{persona}', persona).replaceAll('{inbox}', inbox),
  )
  // The new session is its own: it must not look nested in this one, nor write to this run's notes.
  const { CLAUDECODE: _nested, GATEWATCH_NOTES: _notes, ...env } = process.env
  // Claude Code waits for a child that holds the hook's streams.
  const output = openSync(log, 'a')
  const child = spawn(program, args, {
    cwd: projectDir(),
    env: { ...env, GATEWATCH_PERSONA: persona, RELAY_HOP: String(hop) },
    stdio: ['ignore', output, output],
    detached: true,
  })
  await once(child, 'spawn')
}
