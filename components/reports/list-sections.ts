import { sumBy } from 'es-toolkit'
import { clip } from '@/core/clip'
import { groupBy } from '@/core/group-by'
import { severityRank } from '@/domain/findings/finding'
import { subjectWords, whereWords } from '@/domain/findings/finding-words'
import { definitionOf } from '@/domain/findings/kinds'
import { flagLink, flagWords } from '@/domain/flags/flag'
import { formatCount, formatNames, formatTime, plural } from '@/domain/format'
import { links } from '@/domain/links'
import { spellLink } from '@/domain/modes/period'
import { historyWords, withheldWords } from '@/domain/modes/withheld'
import type { Bypasses, PastFinding, Report } from '@/domain/reports/report'
import type { Item, Section } from './section'

/** A report is read in two minutes. The CSV and JSON hold the rest. */
const SHOWN = 6
const PAUSES_SHOWN = 10
const NAMED = 8
const QUOTE_CHARS = 240

function quoting(text: string | null): Pick<Item, 'quote' | 'prose'> {
  return text ? { quote: clip(text, QUOTE_CHARS) } : { prose: '(no reason given)' }
}

function sentences(...parts: (string | false)[]): string | undefined {
  return parts.filter(Boolean).join(' ') || undefined
}

function whereAndWhen({ repo, persona, at }: Bypasses['latest'][number], zone: string): string {
  return `${persona} in ${repo}, ${formatTime(Date.parse(at), zone)}`
}

export function attentionSection({ findings, dismissed }: Report): Section {
  const problems = findings.filter(({ severity }) => severity !== 'note')
  const rest = problems.slice(SHOWN)
  const setAside = dismissed.filter(({ severity }) => severity !== 'note')
  const notes = findings.length - problems.length
  return {
    title: 'Needs attention',
    items: problems.slice(0, SHOWN).map(({ severity, gate, gateId, message, fix, repos }) => ({
      tag: severity,
      tone: severity,
      name: gate,
      href: gateId === null ? undefined : links.gate(gateId),
      prose: message,
      note: sentences(fix, whereWords({ repos, message })),
    })),
    footnote: sentences(
      problems.length + setAside.length === 0 && 'No errors or warnings.',
      rest.length > 0 && `${formatCount(rest.length)} more: ${subjectWords(rest, NAMED)}.`,
      setAside.length > 0 && `${plural(setAside.length, 'problem')} dismissed: ${subjectWords(setAside, NAMED)}.`,
      notes > 0 && `The dashboard also has ${plural(notes, 'note')}.`,
    ),
  }
}

export function catchSection({ catches, zone }: Report): Section {
  return {
    title: 'Notable catches',
    hint: catches.length > 0 ? 'Blocks labelled right, then those of the guards that block most rarely' : undefined,
    items: catches.map((run) => ({
      tag: run.confirmed ? 'right' : 'unlabelled',
      tone: run.confirmed ? 'good' : 'note',
      name: run.gate,
      href: links.run(run.id),
      code: run.subject,
      ...quoting(run.reason),
      note: whereAndWhen(run, zone),
    })),
    footnote: catches.length === 0 ? 'None.' : undefined,
  }
}

const worstFirst = (a: PastFinding, b: PastFinding): number => severityRank(a.severity) - severityRank(b.severity)

export function changeSection({ changes: { opened, closed } }: Report): Section {
  // Gaps are mostly notes, and would otherwise be cut off behind the errors.
  const groups = [false, true].flatMap((gaps) => {
    const own = (findings: PastFinding[]): PastFinding[] =>
      findings.filter(({ kind }) => Boolean(definitionOf(kind).isGap) === gaps).sort(worstFirst)
    return [
      { tag: gaps ? 'new gap' : 'new', findings: own(opened) },
      { tag: gaps ? 'closed gap' : 'closed', findings: own(closed) },
    ]
  })
  const items = groups.flatMap(({ tag, findings }) =>
    findings.slice(0, SHOWN).map(
      ({ severity, gate, message }): Item => ({
        tag,
        tone: tag.startsWith('new') ? severity : 'good',
        name: gate,
        prose: message,
      }),
    ),
  )
  const more = groups.map(
    ({ tag, findings }) =>
      findings.length > SHOWN &&
      `${formatCount(findings.length - SHOWN)} more (${tag}): ${subjectWords(findings.slice(SHOWN), NAMED)}.`,
  )
  return {
    title: 'New and closed findings and gaps',
    hint: 'What began or ended during the week',
    items,
    footnote: sentences(items.length === 0 && 'None.', ...more),
  }
}

export function flagSection({ flags }: Report): Section {
  const ordered = flags.toSorted((a, b) => Number(b.changed) - Number(a.changed))
  return {
    title: 'Flags',
    items: ordered.slice(0, SHOWN).map(({ id, gate, kind, reason, status, changed }) => ({
      tag: status === 'open' && changed ? 'raised' : status,
      tone: ({ open: 'warning', fixed: 'good', dismissed: 'note' } as const)[status],
      name: gate,
      href: flagLink(id),
      prose: `flagged as ${flagWords(kind)}`,
      ...quoting(reason),
    })),
    footnote: sentences(
      flags.length === 0 && 'None was open or changed.',
      flags.length > SHOWN && `${formatCount(flags.length - SHOWN)} more.`,
    ),
  }
}

export function bypassSection({ bypasses: { total, counts, latest }, zone }: Report): Section {
  const tally = (by: 'gate' | 'persona'): string =>
    formatNames(
      [...groupBy(counts, (count) => count[by])].map(
        ([name, own]) => `${name} (${formatCount(sumBy(own, ({ runs }) => runs))})`,
      ),
      4,
    )
  return {
    title: 'Bypasses',
    hint: total > 0 ? `${plural(total, 'bypass', 'bypasses')} of ${tally('gate')}, by ${tally('persona')}` : undefined,
    items: latest.slice(0, SHOWN).map((run) => ({
      tag: run.reason ? 'explained' : 'silent',
      tone: run.reason ? 'note' : 'warning',
      name: run.gate,
      href: links.run(run.id),
      ...quoting(run.reason),
      note: whereAndWhen(run, zone),
    })),
    footnote: sentences(
      total === 0 && 'No gate reported one.',
      total > SHOWN && `${formatCount(total - SHOWN)} earlier.`,
    ),
  }
}

/** None for a week with no pause. */
export function pauseSections({ pauses, zone }: Report): Section[] {
  if (pauses.length === 0) return []
  const time = (iso: string | null): string => formatTime(Date.parse(iso ?? ''), zone)
  const items = pauses.slice(0, PAUSES_SHOWN).map((pause) => ({
    tag: 'paused',
    tone: 'warning' as const,
    name: pause.gate,
    href: spellLink({ id: pause.id, mode: 'paused' }),
    prose: withheldWords(pause),
    note: `In ${formatNames(pause.repos)}, from ${time(pause.since)} to ${time(pause.until)}. ${historyWords(pause)}`,
  }))
  const footnote = pauses.length > PAUSES_SHOWN ? `${formatCount(pauses.length - PAUSES_SHOWN)} earlier.` : undefined
  return [{ title: 'Pauses', hint: 'What a gate would have stopped while it had no effect', items, footnote }]
}
