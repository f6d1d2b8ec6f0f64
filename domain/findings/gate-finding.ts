import type { Gate } from '../gate'
import type { Finding } from './finding'

type Remark = Pick<Finding, 'severity' | 'message' | 'fix' | 'evidence' | 'harm' | 'level'> &
  Partial<Pick<Finding, 'key' | 'repos'>>

export function gateFinding(kind: string, gate: Pick<Gate, 'id' | 'name'>, remark: Remark): Finding {
  return { key: `${kind}:${gate.id}`, kind, gate: gate.name, gateId: gate.id, repos: [], ...remark }
}
