// The tools as an MCP server on standard input and output.
import { pipeline } from "node:stream";
import type { CallToolResult, ServerContext } from "@modelcontextprotocol/server";
import type { Progress } from "../../base/call.js";
import type { ToolDefinition } from "../../tools/index.js";
import { standardSchema } from "../adapters/schemas.js";
import { runsCommands } from "../adapters/selection.js";
import type { Workspace } from "../workspace.js";
import { instructionsFor } from "./instructions.js";
import { limitMessages, MAX_MESSAGE_MIB } from "./message-limit.js";

/** Clients give up on a request after 60 seconds, progress or not, and stopping a command can take five. */
const LONGEST_WAIT_MS = 50_000;
const TOO_LARGE = {
  code: -32600,
  message: `limit_exceeded: The message is larger than ${MAX_MESSAGE_MIB} MiB, and nothing was done. Send less in one call.`,
};

export interface McpOptions {
  workspace: Workspace;
  tools: readonly ToolDefinition[];
  version: string;
  /** Stops the server. */
  signal: AbortSignal;
}

/** MCP wants a number that only rises, while a tool counts each of its phases from the start. */
function progressReporter({ mcpReq }: ServerContext): ((progress: Progress) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let last = -1;
  return ({ message, done, total }) => {
    const position = done !== undefined && done > last ? { progress: done, total } : { progress: last + 1 };
    last = position.progress;
    // A client that has gone away needs no progress.
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, message, ...position } })
      .catch(() => {});
  };
}

function describe(tool: ToolDefinition) {
  return {
    title: tool.name.replaceAll("_", " ").replace(/^ast|^./, (start) => start.toUpperCase()),
    description: tool.description,
    inputSchema: standardSchema(tool.inputSchema),
    annotations: {
      readOnlyHint: tool.readOnly,
      destructiveHint: !tool.readOnly,
      idempotentHint: tool.readOnly,
      openWorldHint: runsCommands(tool),
    },
  };
}

/** Serves until the client closes the input, or `signal` aborts. */
export async function serveMcp({ workspace, tools, version, signal }: McpOptions): Promise<void> {
  // Loaded here, so that no other command waits for it.
  const { McpServer } = await import("@modelcontextprotocol/server");
  const { serveStdio, StdioServerTransport } = await import("@modelcontextprotocol/server/stdio");
  const instructions = instructionsFor(workspace.host.roots[0] ?? ".", tools);

  const createServer = () => {
    const server = new McpServer({ name: "symgraft", version }, { instructions });
    for (const tool of tools) {
      server.registerTool(tool.name, describe(tool), async (input, context): Promise<CallToolResult> => {
        const waitUntil = Date.now() + LONGEST_WAIT_MS;
        const options = { signal: context.mcpReq.signal, onProgress: progressReporter(context), waitUntil };
        const { ok, text } = await workspace.call(tool.name as string, input, options);
        return { content: [{ type: "text", text }], isError: !ok };
      });
    }
    return server;
  };

  if (signal.aborted) return;
  const onerror = (error: Error): void => console.error(error.message);
  const input = limitMessages((id) => void transport.send({ jsonrpc: "2.0", id, error: TOO_LARGE }).catch(onerror));
  const transport = new StdioServerTransport(input, process.stdout, { maxBufferSize: Number.POSITIVE_INFINITY });
  // However it ends, `input` closes, and with it the transport.
  pipeline(process.stdin, input, () => {});
  const server = serveStdio(createServer, { transport, onerror });
  await new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
    signal.addEventListener("abort", () => resolve());
  });
  await server.close();
  process.stdin.destroy();
}
