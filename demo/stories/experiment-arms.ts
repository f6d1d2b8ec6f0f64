/** Headless sessions of one model, all with the gate or all without. Each list has a value for each session. */
export interface Arm {
  model: string
  hasGate: boolean
  inputTokens: number[]
  seconds: number[]
  /** The positions of the sessions that the gate blocks. */
  blocked: number[]
  /** For each check, the positions of the sessions that fail it. The empty name is the session as a whole. */
  failed: Record<string, number[]>
}

function steps(count: number, first: number, step: number): number[] {
  return Array.from({ length: count }, (_, i) => first + ((i * 7) % count) * step)
}

export const ARMS: Arm[] = [
  // 60 of 60 checks against 57 of 60, which settles nothing; 1.6 times the input, even where it never blocked.
  {
    model: 'claude-sonnet-5-5',
    hasGate: true,
    inputTokens: [
      74_912, 88_340, 97_118, 104_551, 112_806, 118_273, 121_990, 125_674, 127_534, 133_402, 141_877, 150_265, 158_031,
      172_649, 196_420,
    ],
    seconds: [16.4, 19.8, 21.5, 23.0, 24.6, 25.2, 26.9, 27.3, 28.1, 29.7, 31.4, 33.8, 35.0, 39.6, 46.2],
    blocked: [2, 4, 6, 12, 14],
    failed: { builds: [], 'changelog line': [], 'money in cents': [], 'tests pass': [] },
  },
  {
    model: 'claude-sonnet-5-5',
    hasGate: false,
    inputTokens: [
      52_207, 58_930, 63_114, 67_582, 71_046, 74_399, 76_821, 78_455, 81_763, 86_208, 92_575, 101_340, 113_918, 124_062,
      139_784,
    ],
    seconds: [11.9, 13.2, 14.4, 15.1, 16.0, 16.8, 17.5, 18.0, 18.9, 19.7, 21.3, 22.8, 25.4, 28.6, 32.1],
    blocked: [],
    failed: { builds: [], 'changelog line': [3, 9], 'money in cents': [6], 'tests pass': [] },
  },
  // 8 of 10 against none: a clear lead.
  {
    model: 'claude-haiku-5',
    hasGate: true,
    inputTokens: steps(10, 96_310, 11_273),
    seconds: steps(10, 17.2, 2.3),
    blocked: [0, 1, 2, 4, 5, 6, 7, 8, 9],
    failed: { '': [3, 7] },
  },
  {
    model: 'claude-haiku-5',
    hasGate: false,
    inputTokens: steps(10, 48_120, 7_431),
    seconds: steps(10, 9.4, 1.4),
    blocked: [],
    failed: { '': steps(10, 0, 1) },
  },
  // 10 of 15 against 6 of 15, which looks like a lead and is not one.
  {
    model: 'claude-opus-5-5',
    hasGate: true,
    inputTokens: steps(15, 81_455, 6_127),
    seconds: steps(15, 24.3, 1.9),
    blocked: [1, 5, 8],
    failed: { '': [0, 3, 6, 9, 12] },
  },
  {
    model: 'claude-opus-5-5',
    hasGate: false,
    inputTokens: steps(15, 77_902, 5_873),
    seconds: steps(15, 22.8, 1.8),
    blocked: [],
    failed: { '': [0, 1, 3, 4, 6, 8, 9, 12, 13] },
  },
  // None of 3, which still leaves room for more than half.
  {
    model: 'claude-haiku-4-5',
    hasGate: true,
    inputTokens: steps(3, 88_040, 9_310),
    seconds: steps(3, 19.1, 2.6),
    blocked: [],
    failed: { '': [1] },
  },
  {
    model: 'claude-haiku-4-5',
    hasGate: false,
    inputTokens: steps(3, 61_275, 8_120),
    seconds: steps(3, 12.3, 1.7),
    blocked: [],
    failed: { '': [0, 1, 2] },
  },
]
