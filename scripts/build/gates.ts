export async function buildGates(): Promise<void> {}
