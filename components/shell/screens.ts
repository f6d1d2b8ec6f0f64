/** The top-level screens, with the paths below each. */
const SCREENS = [
  { name: 'Overview', path: '/', below: ['/gates/', '/pauses/', '/trials/'] },
  { name: 'Blocks', path: '/blocks', below: ['/runs/'] },
  { name: 'Sessions', path: '/sessions' },
  { name: 'Review', path: '/review', below: ['/flags'] },
  { name: 'Coverage', path: '/coverage' },
  { name: 'Repos', path: '/repos' },
  { name: 'Personas', path: '/personas' },
  { name: 'Agents', path: '/agents' },
  { name: 'Reports', path: '/reports', below: ['/compare'] },
]

/** Agents get a screen once there is more than one. */
export function screensFor(agents: readonly string[]): typeof SCREENS {
  return SCREENS.filter(({ path }) => path !== '/agents' || agents.length > 1)
}

/** Screens that the bar has no room for. */
export const INNER_SCREENS = [
  { name: 'Flags', path: '/flags' },
  { name: 'Settings check', path: '/coverage/settings' },
  { name: 'Compare sessions', path: '/compare' },
  { name: 'Alerts', path: '/reports/alerts' },
  { name: 'Glossary', path: '/glossary' },
]
