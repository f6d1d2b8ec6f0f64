import { isShellForm } from '../../settings/hook-file'
import { gateRule } from '../rule'

const BACKSLASH_PATH = /(?:^|[\s"'])(?:[A-Z]:[\\/]\w|[^\s"'\\]*\\?\.claude\\\w)|%(?:CLAUDE_PROJECT_DIR|USERPROFILE)%/

export const windowsPath = gateRule('windows-path', ({ handler, code }) => {
  const hasWindowsTarget = code.calls.some(({ target }) => /\\|^%|^[A-Z]:|\.claudehooks/.test(target.text))
  if (!isShellForm(handler) || !hasWindowsTarget || !BACKSLASH_PATH.test(handler.command.slice(0, 2000))) return
  return {
    message: 'The path is written for Windows, but a POSIX shell runs the command, so the script is not found.',
    fix: 'Start the path with "$CLAUDE_PROJECT_DIR" and use forward slashes, or set "shell": "powershell".',
  }
})
