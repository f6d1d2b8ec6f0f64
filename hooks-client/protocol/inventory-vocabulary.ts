/** Where a hook is configured. */
export const HOOK_SOURCES = ['user', 'project', 'local', 'managed', 'plugin', 'agent', 'skill'] as const
export type HookSource = (typeof HOOK_SOURCES)[number]
