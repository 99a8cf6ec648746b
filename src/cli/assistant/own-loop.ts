import { createAssistant, type Assistant } from '../../core.js';
import type { ConfigFile } from '../config/read.js';
import { logError } from '../site/log.js';
import { startMcpServers } from './mcp-servers.js';
import { connectModel } from './model.js';

/** About fifteen exchanges with a tool call each. Without a limit, a long conversation outgrows any model. */
const HISTORY_LIMIT = 60;

/** The assistant of a config with a `model`. */
export async function startAssistant(file: ConfigFile): Promise<{ assistant: Assistant; close(): Promise<void> }> {
  const { model, instructions, historyLimit = HISTORY_LIMIT } = file.config;
  const provider = await connectModel(model!, instructions);
  const { tools, close } = await startMcpServers(file);
  return {
    assistant: createAssistant({ provider, tools, historyLimit, exposeErrors: false, onError: logError }),
    close,
  };
}
