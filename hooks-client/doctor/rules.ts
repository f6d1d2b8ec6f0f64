import type { Rule } from './rule'
import { agentHookTrust } from './rules/agent-hook-trust'
import { asyncGuard } from './rules/async-guard'
import { bashSyntax } from './rules/bash-syntax'
import { byteOrderMark } from './rules/byte-order-mark'
import { crlfScript } from './rules/crlf-script'
import { duplicate } from './rules/duplicate'
import { entryDropped } from './rules/entry-dropped'
import { exit1Block } from './rules/exit-1-block'
import { fileDiscarded } from './rules/file-discarded'
import { fileUnreadable } from './rules/file-unreadable'
import { hooksDisabled } from './rules/hooks-disabled'
import { ifCannotMatch } from './rules/if-cannot-match'
import { ignoredOption } from './rules/ignored-option'
import { matcherCannotMatch } from './rules/matcher-cannot-match'
import { misplacedEvent } from './rules/misplaced-event'
import { missingProgram } from './rules/missing-program'
import { missingScript } from './rules/missing-script'
import { noShebang } from './rules/no-shebang'
import { notExecutable } from './rules/not-executable'
import { opensStream } from './rules/opens-stream'
import { powershellUnguarded } from './rules/powershell-unguarded'
import { reasonOnStdout } from './rules/reason-on-stdout'
import { relativePath } from './rules/relative-path'
import { shellBypass } from './rules/shell-bypass'
import { slowLauncher } from './rules/slow-launcher'
import { staleTranscript } from './rules/stale-transcript'
import { startsClaude } from './rules/starts-claude'
import { stopLoopRisk } from './rules/stop-loop-risk'
import { strayHooksFile } from './rules/stray-hooks-file'
import { timeoutUnits } from './rules/timeout-units'
import { unknownEvent } from './rules/unknown-event'
import { unquotedPath } from './rules/unquoted-path'
import { unsetVariable } from './rules/unset-variable'
import { unsupportedType } from './rules/unsupported-type'
import { untrackedScript } from './rules/untracked-script'
import { unusedScript } from './rules/unused-script'
import { unwrappedTwin } from './rules/unwrapped-twin'
import { verdictShape } from './rules/verdict-shape'
import { windowsPath } from './rules/windows-path'
import { worktreeDiffers } from './rules/worktree-differs'

export const RULES: Rule[] = [
  agentHookTrust,
  asyncGuard,
  bashSyntax,
  byteOrderMark,
  crlfScript,
  duplicate,
  entryDropped,
  exit1Block,
  fileDiscarded,
  fileUnreadable,
  hooksDisabled,
  ifCannotMatch,
  ignoredOption,
  matcherCannotMatch,
  misplacedEvent,
  missingProgram,
  missingScript,
  noShebang,
  notExecutable,
  opensStream,
  powershellUnguarded,
  reasonOnStdout,
  relativePath,
  shellBypass,
  slowLauncher,
  staleTranscript,
  startsClaude,
  stopLoopRisk,
  strayHooksFile,
  timeoutUnits,
  unknownEvent,
  unquotedPath,
  unsetVariable,
  unsupportedType,
  untrackedScript,
  unusedScript,
  unwrappedTwin,
  verdictShape,
  windowsPath,
  worktreeDiffers,
]
