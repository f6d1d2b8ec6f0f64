export async function buildClient(): Promise<void> {}
