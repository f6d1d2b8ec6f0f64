import type { Node } from 'jsonc-parser'
import { OBSERVER_ID, OBSERVER_MARKETPLACE } from '@/core/agents/claude-code/mods'
import { parseJsonDocument } from '../settings/json-document'

// Enabling only adds characters to the user's settings and disabling only takes them away, so the file comes back as
// it was with no copy kept. In a container that was there and empty, our member touches the bracket. In one that was
// made for it, it does not, and the container goes with it.

interface Addition {
  /** The setting, and our key in it or, in a list, our value. */
  setting: string
  name: string
  member: string
  brackets: string
}

function additions(folder: string): Addition[] {
  const source = JSON.stringify({ source: { source: 'directory', path: folder } })
  return [
    { setting: 'prependPlugins', name: OBSERVER_ID, member: `"${OBSERVER_ID}"`, brackets: '[]' },
    { setting: 'enabledPlugins', name: OBSERVER_ID, member: `"${OBSERVER_ID}": true`, brackets: '{}' },
    {
      setting: 'extraKnownMarketplaces',
      name: OBSERVER_MARKETPLACE,
      member: `"${OBSERVER_MARKETPLACE}": ${source}`,
      brackets: '{}',
    },
  ]
}

const memberNamed = (container: Node | undefined, name: string): Node | undefined =>
  container?.children?.findLast((child) => (child.type === 'property' ? child.children?.[0] : child)?.value === name)

function locate(text: string, { setting, name }: Addition) {
  const root = parseJsonDocument(text).nodeAt([])
  const property = memberNamed(root, setting)
  const container = property?.children?.[1]
  return { root, property, container, member: memberNamed(container, name) }
}

/** The settings with the observer enabled as the outermost mod. An empty text stands for no file. Null where they cannot take it. */
export function withObserver(before: string, folder: string): string | null {
  let text = before
  for (const addition of additions(folder)) {
    const { setting, member, brackets } = addition
    const found = locate(text, addition)
    const whole = `"${setting}": ${brackets[0]} ${member} ${brackets[1]}`
    if (found.member) continue
    if (text === '') text = `{\n  ${whole}\n}\n`
    else if (found.root?.type !== 'object') return null
    else if (!found.container) text = withFirst(text, found.root, whole)
    else if (text[found.container.offset] === brackets[0]) text = withFirst(text, found.container, member)
    else return null
  }
  return text
}

/** The settings as they were before. An empty text stands for no file. */
export function withoutObserver(before: string): string {
  let text = before
  for (const addition of additions('').toReversed()) {
    const { root, property, member } = locate(text, addition)
    if (!root || !property || !member) continue
    if (!isMadeFor(member)) text = without(text, member)
    else text = isMadeFor(property) ? '' : without(text, property)
  }
  return text
}

function withFirst(text: string, container: Node, member: string): string {
  const inside = container.offset + 1
  const first = container.children?.[0]?.offset
  if (first === undefined) return text.slice(0, inside) + member + text.slice(inside)
  return `${text.slice(0, first)}${member},${text.slice(inside, first)}${text.slice(first)}`
}

function isMadeFor({ parent, offset }: Node): boolean {
  return parent?.children?.length === 1 && offset > parent.offset + 1
}

function without(text: string, member: Node): string {
  const siblings = member.parent?.children ?? []
  const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(member) + step])
  const start = previous && !next ? previous.offset + previous.length : member.offset
  return text.slice(0, start) + text.slice(next?.offset ?? member.offset + member.length)
}
