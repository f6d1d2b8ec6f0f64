import type { CodeText, GateCode } from '../../settings/gate-code'
import { type CodeMatch, isShellSource, search, sourceName } from '../code-search'
import { gateRule, oncePerCode } from '../rule'

const INVENTED = String.raw`(?:CLAUDE_)?TOOL_(?:INPUT|OUTPUT|RESULT|RESPONSE|NAME|SUCCESS)\w*|CLAUDE_(?:TOOL_|FILE_?PATH|USER_PROMPT|NOTIFICATION)\w*`
const IN_SHELL = new RegExp(String.raw`\$\{?(${INVENTED})`, 'g')
/** A script may get these from a file that it loads, but a command has nowhere to get them. */
const IN_COMMAND = /\$\{?(PROMPT|USER_PROMPT|SESSION_ID|FILE_PATH|NOTIFICATION_MESSAGE)\b/g
const IN_CODE = new RegExp(
  String.raw`(?:\benv\.|\b(?:env|ENV|environ)\[["']|\b(?:[gG]etenv|env(?:iron)?\.get)\(["'])(${INVENTED})`,
  'g',
)
const LOADS_CODE = /^[ \t]*(?:source|\.|eval) /m
const READS_STDIN = /\bstdin\b|\bSTDIN\b|\$\(cat\b|\bjq\b|readFileSync\(0/

const sightings = oncePerCode(unassignedReads)

export const unsetVariable = gateRule('unset-variable', ({ handler, code }, { project }) => {
  if (!handler.pluginRoot && handler.source !== 'skill' && /\$\{?CLAUDE_PLUGIN_ROOT\}?"?\//.test(handler.command)) {
    return {
      message: 'CLAUDE_PLUGIN_ROOT is set only for the hooks of a plugin, so the script is not found.',
      fix: 'Use "$CLAUDE_PROJECT_DIR" or the full path.',
    }
  }
  const read = sightings(code).find(({ found }) => !(found in project.env))
  if (!read) return
  const isFallback = READS_STDIN.test(code.text)
  return {
    // A program that is handed an empty argument may still read its input.
    severity: isFallback ? 'note' : read.source.file || code.scripts.length === 0 ? 'error' : 'warning',
    message: `${sourceName(read.source.file)} reads ${read.found}, which Claude Code never sets${isFallback ? '' : ', so it works on an empty value'}.`,
    fix: "Read the hook's JSON from stdin, as in: jq -r .tool_input.file_path",
    at: read.at,
  }
})

function unassignedReads({ sources, text }: GateCode): CodeMatch[] {
  // What a script loads may be out of sight, and may well set a name as plain as TOOL_NAME.
  const loadsMore = LOADS_CODE.test(text)
  const isUnassigned = (name: string, { file }: CodeText) =>
    !(file && loadsMore && !name.startsWith('CLAUDE_')) &&
    !new RegExp(String.raw`(?<![\w{$])${name}(?:["']\])?\s*=(?!=)|\b(?:read|for)\b.{0,200}\s${name}\b`).test(
      file ? text : (sources[0]?.text ?? ''),
    )
  return [
    search(sources.filter(isShellSource), IN_SHELL, isUnassigned),
    search(sources.slice(0, 1), IN_COMMAND, isUnassigned),
    search(sources, IN_CODE, isUnassigned),
  ].filter((sighting) => sighting !== undefined)
}
