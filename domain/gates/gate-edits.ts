import { z } from 'zod'
import { ROLES, UNATTRIBUTED } from '@/core/vocabulary'
import { exactText, writtenText } from '../request-fields'

const line = writtenText(200).regex(/^\P{Cc}*$/u, 'must be one line of printable text')
const name = line.min(1, 'give a name').refine((text) => text !== UNATTRIBUTED, `“${UNATTRIBUTED}” is reserved`)

export const gateEditSchema = z
  .strictObject({ name, description: writtenText(2000), role: z.enum(ROLES), archived: z.boolean() })
  .partial()
export type GateEdit = z.infer<typeof gateEditSchema>

export const mergeSchema = z.object({ into: z.int32().meta({ description: 'The id of the gate that remains.' }) })

export const splitSchema = z.object({ handlerIds: z.array(z.int32()).min(1, 'pick a command').max(1000), name })
export type GateSplit = z.infer<typeof splitSchema>

export const personaAssignmentSchema = z.object({
  repo: exactText(1000),
  persona: line.nullable().meta({ description: 'Null or empty for none.' }),
})
export type PersonaAssignment = z.infer<typeof personaAssignmentSchema>
