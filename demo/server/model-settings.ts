/** The real model that the environment names, if any. `MODEL` alone is too common a name to mean one. */
export function modelSettings(env: NodeJS.ProcessEnv): { url: string; name: string; key?: string } | undefined {
  const read = (variable: string): string | undefined => env[variable]?.trim() || undefined;
  const prefix = read('DEMO_MODEL_URL') || read('DEMO_MODEL') ? 'DEMO_' : '';
  const [url, name, key] = ['MODEL_URL', 'MODEL', 'MODEL_KEY'].map((variable) => read(prefix + variable));
  if (!prefix && !url) return undefined;
  if (!url || !name) throw new Error(`To use a real model, set both ${prefix}MODEL_URL and ${prefix}MODEL.`);
  return { url, name, key };
}
