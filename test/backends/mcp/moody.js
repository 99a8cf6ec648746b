// An MCP server on stdio that dies in the middle of a call, or announces a new tool, when it is asked to.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const pid = () => ({ content: [{ type: 'text', text: String(process.pid) }] });

const server = new McpServer({ name: 'moody', version: '1.0.0' });
server.registerTool('pid', {}, pid);
server.registerTool('die', {}, () => process.exit(1));
server.registerTool('grow', {}, () => (server.registerTool('grown', {}, pid), pid()));
await server.connect(new StdioServerTransport());
