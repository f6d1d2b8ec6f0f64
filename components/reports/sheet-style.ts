// The file must carry its own style, so this is plain CSS in a string rather than Tailwind's classes.

export const SHEET_STYLE = `
.report { box-sizing: border-box; width: 100%; max-width: 56rem; margin: 0 auto; padding: 3rem 3.5rem; border: 1px solid var(--color-line); border-radius: 12px;
  background: var(--color-surface); color: var(--color-ink); font-size: 14px; line-height: 1.45; overflow-wrap: anywhere; print-color-adjust: exact; }
.report :is(h1, h2, p, ul, dl, dd, figure) { margin: 0; padding: 0; }
.report :is(small, dt, dd, th, figcaption, footer, .footnote) { color: var(--color-muted); font-size: 0.86em; }
.report small { display: block; }
.report b, .report h2 { font-weight: 600; }
.report code { padding: 1px 4px; border-radius: 4px; background: var(--color-sunken); font: 0.88em ui-monospace, Menlo, Consolas, monospace; }
.report q { unicode-bidi: isolate; }
.report a:hover { color: var(--color-accent); text-decoration: underline; }

.report .brand { color: var(--color-accent); font-size: 0.8em; font-weight: 600; letter-spacing: 0.08em; text-transform: uppercase; }
.report .title { margin-top: 0.2em; font-size: 2.3em; font-weight: 650; letter-spacing: -0.025em; line-height: 1.15; }
.report .period { margin-top: 0.2em; color: var(--color-muted); }
.report .lede { margin-top: 1em; font-size: 1.2em; }

.report section { margin-top: 2.3em; }
.report section > header { padding-bottom: 0.5em; border-bottom: 1.5px solid var(--color-ink); break-after: avoid; break-inside: avoid; }
.report section h2 { font-size: 1.12em; letter-spacing: -0.01em; }
.report .footnote { padding-top: 0.7em; break-before: avoid; }
.report footer { margin-top: 3em; font-size: 0.78em; break-inside: avoid; }

.report li { display: grid; grid-template-columns: 5.6em minmax(0, 1fr); align-items: baseline; padding: 0.55em 0; border-bottom: 1px solid var(--color-line); break-inside: avoid; }
.report .tag { color: var(--color-muted); font-size: 0.8em; font-weight: 600; }
.report .tag.error { color: var(--color-bad); }
.report .tag.warning { color: var(--color-caution); }
.report .tag.good { color: var(--color-good); }

.report .week { break-inside: avoid; }
.report dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(6.2em, 1fr)); gap: 1em; padding: 1em 0; }
.report .figure { color: var(--color-ink); font-size: 1.7em; font-weight: 600; letter-spacing: -0.02em; white-space: nowrap; }
.report figure > div { display: grid; grid-template-columns: 5.6em minmax(0, 1fr); align-items: end; }
.report figure b { font-size: 0.86em; }
.report figure p { line-height: 1.2; }
.report figure svg { display: block; }
.report figure text { fill: var(--color-muted); font-size: 10.5px; text-anchor: middle; }
.report figure .strong { fill: var(--color-ink); font-weight: 600; }
.report figure line { stroke: var(--color-line); }

.report table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.report tr { border-bottom: 1px solid var(--color-line); break-inside: avoid; }
.report :is(th, td) { padding: 0.4em 0 0.4em 1.2em; text-align: right; vertical-align: top; white-space: nowrap; }
.report th { font-weight: 500; }
.report :is(th, td):first-child { padding-left: 0; text-align: left; white-space: normal; }
.report td:first-child { font-variant-numeric: normal; }
.report td:first-child > span { font-weight: 550; }
.report .tight td { padding-block: 0.25em; }
.report .tight small { display: inline-block; min-width: 8.5em; }
.report .tight th:nth-child(3) { padding-right: 8.5em; }
.report .meter { display: inline; margin-right: 0.3em; fill: var(--color-accent); stroke-linecap: round; vertical-align: baseline; }
.report .meter + span { display: inline-block; min-width: 4em; }
.report .meter .track { stroke: var(--color-line); stroke-width: 2; }
.report .meter .interval { stroke: var(--color-accent); stroke-opacity: 0.35; stroke-width: 6; }

@media screen and (max-width: 44rem) {
  .report { padding: 1.5rem 1rem; }
  .report li { display: block; }
  .report figure > div { grid-template-columns: 3.8em minmax(0, 1fr); }
  .report figure text { font-size: 9px; }
  .report .tight th:nth-child(3) { padding-right: 0; }
  .report .meter, .report :is(th, td):nth-child(6), .report .roomy :is(th, td):nth-child(2) { display: none; }
  .report :is(th, td) { padding-left: 0.6em; font-size: 0.86em; }
  .report :is(th, td) small, .report .tight small { display: block; min-width: 0; overflow-wrap: normal; white-space: normal; }
  .report td:nth-child(3) small { width: max-content; max-width: 9em; margin-left: auto; }
  .report th, .report .roomy td:nth-child(4) { overflow-wrap: normal; white-space: normal; }
}

@media print {
  .report { max-width: none; padding: 0; border: 0; font-size: 9.2pt; }
  .report section { margin-top: 1.9em; }
  .report section:not(:first-of-type) { break-inside: avoid; }
}
`
