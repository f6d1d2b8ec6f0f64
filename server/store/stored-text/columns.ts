/** What each column of one table that holds text or bytes is. */
export interface TextColumns {
  /** The primary key, whatever its types. */
  key: string[]
  /** Text that a sender or the owner wrote. */
  text?: string[]
  /** JSON of our own making, with such text among its values. */
  records?: string[]
  /** Text that must stay unique. A rewritten value that clashes is given a number, in the group's last column. */
  unique?: string[][]
  /** Rewritten, or worked out again, by code of their own: see rewriters.ts. */
  special?: string[]
  /** Chosen by a sender to tell things apart, or settings. Rows hang together by them, so they are never rewritten. */
  ids?: string[]
  /** Words, numbers and hashes of our own. */
  ours?: string[]
}

/**
 * Every table that holds text, in the order in which they are rewritten: runs before the packs that they point into, and
 * entries before the series that count them. test/server/stored-text.test.ts holds this list to the schema.
 */
export const TEXT_COLUMNS: Record<string, TextColumns> = {
  Run: {
    key: ['seq'],
    text: ['agentType'],
    special: ['subject', 'reason', 'search', 'shape', 'stdout', 'stderr', 'notes', 'extra'],
    ids: ['id', 'promptId', 'callId', 'agentId'],
  },
  RunText: { key: ['runSeq'], special: ['text'] },
  InputPack: { key: ['id'], special: ['body', 'hash'] },
  Entry: {
    key: ['seq'],
    text: ['persona', 'entrypoint', 'agentType', 'tool', 'model'],
    records: ['files'],
    special: ['text', 'input'],
    ids: ['id', 'agentId', 'promptId'],
    ours: ['kind', 'outcome', 'firings'],
  },
  Series: {
    key: ['id'],
    text: ['persona', 'tool'],
    special: ['key'],
    ids: ['agent', 'version'],
    ours: ['grain', 'verdict', 'fault', 'flaw', 'source'],
  },
  Note: { key: ['runSeq', 'kind', 'name', 'limit', 'bin'], special: ['name'], ours: ['kind'] },
  NoteCount: { key: ['kind', 'day', 'seriesId', 'name', 'limit', 'bin'], special: ['name'], ours: ['kind'] },
  Usage: { key: ['sessionId', 'model'], special: ['model'] },
  Activity: {
    key: ['day', 'repoId', 'persona', 'kind', 'name', 'tool'],
    special: ['persona', 'name', 'tool'],
    ours: ['kind'],
  },
  Expectation: { key: ['day', 'handlerId', 'repoId', 'persona', 'place'], special: ['persona', 'place'] },
  Rollup: { key: ['seriesId', 'day'], ours: ['durations'] },
  Workaround: { key: ['callId'], text: ['tool'], ids: ['callId'] },
  Bookmark: { key: ['file'], records: ['value'], ids: ['file'] },
  Session: { key: ['id'], text: ['persona', 'model'], ids: ['key', 'agent'] },
  Outcome: { key: ['sessionKey', 'check'], text: ['check'], unique: [['sessionKey', 'check']], ids: ['sessionKey'] },
  Repo: { key: ['id'], text: ['key', 'name', 'persona'], unique: [['key'], ['name']] },
  Gate: { key: ['id'], text: ['name', 'description'], unique: [['event', 'name']], ids: ['event'], ours: ['role'] },
  Handler: { key: ['id'], text: ['command', 'name'], special: ['key'], unique: [['key']], ids: ['event'] },
  Version: { key: ['handlerId', 'repoId', 'hash'], text: ['script', 'condition'], ids: ['hash'] },
  Stint: { key: ['handlerId', 'repoId', 'version', 'firstAt'], ids: ['version'] },
  Script: { key: ['version', 'repoId'], text: ['text'], ids: ['version'] },
  VersionAlias: { key: ['hash'], ids: ['hash', 'codeHash', 'version'] },
  Clone: { key: ['path', 'machine'], text: ['path', 'machine'], unique: [['path', 'machine']], ours: ['remote'] },
  Scan: {
    key: ['repoId', 'machine'],
    text: ['machine', 'persona'],
    records: ['remarks'],
    unique: [['repoId', 'machine']],
    ours: ['state', 'digest'],
  },
  Wiring: {
    key: ['id'],
    text: ['machine', 'matcher', 'condition', 'file', 'script', 'obstacle'],
    ids: ['version'],
    ours: ['agents', 'source', 'stoppedBy'],
  },
  ModePeriod: {
    key: ['id'],
    text: ['machine', 'by'],
    unique: [['repoId', 'handlerId', 'mode', 'since', 'machine']],
    ours: ['mode', 'ending'],
  },
  Exemption: { key: ['handlerId', 'repoId'], text: ['reason'] },
  Loss: { key: ['id'], text: ['machine', 'detail'], ids: ['id'], ours: ['kind'] },
  GateTest: {
    key: ['handlerId', 'repoId', 'file'],
    text: ['file'],
    records: ['cases', 'probes'],
    unique: [['handlerId', 'repoId', 'file']],
    ids: ['version'],
  },
  Replay: { key: ['id'], records: ['report'] },
  Fire: { key: ['runSeq'], ours: ['label'] },
  FireCount: { key: ['day', 'seriesId', 'poolId', 'label'], ours: ['label'] },
  Sample: { key: ['id'], records: ['filter'] },
  Pool: { key: ['id'], ours: ['samples'] },
  LabelAction: { key: ['id'], text: ['by', 'note'], records: ['filter'], ours: ['label', 'picked'] },
  LabelEntry: { key: ['runSeq', 'actionId'], ours: ['label'] },
  Suggestion: { key: ['runSeq'], text: ['reason', 'by'], ours: ['label'] },
  Flag: { key: ['id'], text: ['reason'], ids: ['session'], ours: ['kind'] },
  FlagEvent: { key: ['id'], text: ['by', 'note'], ids: ['version'], ours: ['status'] },
  Dismissal: { key: ['id'], text: ['key', 'cause', 'reason'], ours: ['severity'] },
  Trace: { key: ['id'], text: ['key', 'cause', 'gate', 'message', 'fix'], ours: ['kind', 'severity', 'alert'] },
  Delivery: { key: ['id'], text: ['error'], records: ['alert'], ours: ['topic'] },
  Forgotten: { key: ['kind', 'hash'], ours: ['kind', 'hash'] },
  SignIn: { key: ['hash'], ours: ['hash'] },
  SendToken: { key: ['name'], ids: ['name'], ours: ['hash', 'access'] },
  Setting: { key: ['key'], ids: ['value'], ours: ['key'] },
}
