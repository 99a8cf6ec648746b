// The tools of MCP servers. Only this entry imports the optional peer `@modelcontextprotocol/client`.
export { mcpTools } from './assistant/tools/mcp/index.js';
