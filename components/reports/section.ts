import type { Severity } from '@/core/vocabulary'
import type { Interval } from '@/domain/proportion'

// What a report says, in words. HTML and Markdown each only lay these out.

export interface TableCell {
  text: string
  /** Smaller, beside the text. */
  note?: string
  /** Where the dashboard shows it. */
  href?: string
  /** A rate to draw, from 0 to 1. */
  meter?: { rate: number; interval: Interval }
}

export interface SectionTable {
  /** The first holds names, and the rest figures. */
  columns: string[]
  rows: TableCell[][]
}

export interface Item {
  /** A word in the margin. */
  tag?: string
  tone?: Severity | 'good'
  name: string | null
  href?: string
  /** Our own words, in which backticks mark code. */
  prose?: string
  /** What was tried, as it was typed. */
  code?: string
  /** Someone else's words. */
  quote?: string
  /** Smaller, below. Backticks mark code. */
  note?: string
}

export interface Section {
  title: string
  hint?: string
  items?: Item[]
  table?: SectionTable
  /** What was left out, or that there is nothing. */
  footnote?: string
}
