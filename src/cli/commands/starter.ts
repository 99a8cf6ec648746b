// The files that `init` writes.
import { randomBytes } from 'node:crypto';

/** The MCP server that the first config uses. */
export const STARTER_SERVER = { '@modelcontextprotocol/server-filesystem': '2026.8.31' };

export const starterConfig = (schemaFile: string, envFile: string): string => `{
  "$schema": ${JSON.stringify(schemaFile)},
  // \${NAME} is read from the environment, or else from this file.
  "envFile": ${JSON.stringify(envFile)},

  // Any OpenAI-compatible API.
  "model": { "url": "\${MODEL_URL}", "name": "\${MODEL}", "key": "\${MODEL_KEY:-}" },
  "instructions": "You look after the user's files. The tools ask for confirmation themselves, so do not ask in words.",

  // Each of their tools asks before it runs. You can paste entries from an MCP host's config file.
  "mcpServers": {
    "files": { "command": "npx", "args": ["--no", "--", "@modelcontextprotocol/server-filesystem", "./files"] },
    // "shop": { "url": "http://127.0.0.1:9000/mcp", "headers": { "X-User": "{user}" } },
  },

  // Rules, by the tool's name.
  "tools": {
    // "write_file": { "title": "Write {path}", "risk": "high" },
    // "list_directory": { "permission": "allow" },
    // "move_file": { "approval": { "by": "manager" } },
  },

  "auth": { "secret": "\${TOKEN_SECRET}" },
  // The sites whose pages show the chat, such as "https://shop.example".
  "allowedOrigins": [],
  // A folder, or a postgres:// address.
  "database": "./data",
}
`;

export const starterVariables = (): string => `# Keep this file out of version control.

# The model. These are for Ollama on this computer; a hosted API also needs its key.
MODEL_URL=http://127.0.0.1:11434/v1
MODEL=qwen3
MODEL_KEY=

# Whoever has this can sign in as any user.
TOKEN_SECRET=${randomBytes(32).toString('hex')}
`;
