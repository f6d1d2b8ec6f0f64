import { decide } from '../results'
import type { Story } from '../studio'

/** A guard that a plugin brings. It carries the plugin's name, and the plugin's update is a new version of it. */
export const pluginGate: Story = {
  gates: [
    {
      plugin: 'release-kit',
      file: 'pretooluse.sh',
      event: 'PreToolUse',
      matcher: 'Bash',
      repos: ['billing', 'dispatch'],
      typicalMs: 14,
      changed: [12],
      decide: ({ input, subject }) =>
        subject.startsWith('npm publish') && decide(input, 'deny', 'Releases are published from a tag.'),
    },
  ],
}
