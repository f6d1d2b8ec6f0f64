import { codexSetup } from './codex/hook-files'
import { copilotSetup } from './copilot/hook-files'
import { geminiSetup } from './gemini/hook-files'
import type { HookSetup } from './hook-setup'

export const HOOK_SETUPS: HookSetup[] = [copilotSetup, codexSetup, geminiSetup]

/** Every variable that moves a file of theirs. */
export const SETUP_VARIABLES = HOOK_SETUPS.flatMap(({ variables }) => variables)
