/** Who the demo's labels and flags are by. Nobody judged those fires. */
export const MADE_UP = 'made up for the demo'
