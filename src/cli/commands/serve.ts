import { readConfig } from '../config/read.js';
import { openDatabase } from '../database/open.js';
import { OWN_COMMAND, shellWord } from '../installation.js';
import { startSite } from '../site/index.js';

export async function run(path: string): Promise<void> {
  const file = readConfig(path);
  const { auth, allowedOrigins, rateLimit, proxies, webhook } = file.config;
  const { startAssistant } = await (file.config.agent
    ? import('../assistant/agent.js')
    : import('../assistant/own-loop.js'));

  const opened: { close?(): Promise<void> }[] = [];
  async function release(): Promise<void> {
    for (const part of opened.splice(0)) await part.close?.();
  }

  try {
    const started = await startAssistant(file);
    opened.push(started);
    const database = await openDatabase(file.config.database);
    opened.push(database);
    const { url } = await startSite({
      assistant: started.assistant,
      ledger: database.ledger,
      database: database.client,
      auth,
      allowedOrigins,
      rateLimit,
      proxies,
      webhook,
      release,
    });
    if (typeof auth === 'object' && 'secret' in auth) {
      console.error(
        `For a link that signs you in, run: ${OWN_COMMAND} token ${shellWord(path)} --user me --url ${url}`,
      );
    }
  } catch (error) {
    await release();
    throw error;
  }
}
