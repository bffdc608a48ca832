// The tool list in the shapes of model providers' SDKs. None of those is imported.
import { type ToolDefinition, tools } from "../../tools/index.js";
import type { Workspace } from "../workspace.js";
import { type JsonSchema, jsonSchema, type StandardSchema, standardSchema } from "./schemas.js";

export interface OpenAIChatTool {
  type: "function";
  function: { name: string; description: string; parameters: JsonSchema };
}

export interface OpenAIResponsesTool {
  type: "function";
  name: string;
  description: string;
  parameters: JsonSchema;
  strict: false;
}

export interface AnthropicTool {
  name: string;
  description: string;
  input_schema: JsonSchema;
}

export interface AiSdkTool {
  description: string;
  inputSchema: StandardSchema;
  execute(input: unknown, options: { abortSignal?: AbortSignal | undefined }): Promise<{ ok: boolean; text: string }>;
  toModelOutput(call: {
    output: { ok: boolean; text: string };
  }): { type: "text"; value: string } | { type: "error-text"; value: string };
}

/** For `tools` of OpenAI's Chat Completions, and of the many servers that copy it. */
export function openAITools(list: readonly ToolDefinition[] = tools): OpenAIChatTool[] {
  return list.map(({ name, description, inputSchema }) => ({
    type: "function",
    function: { name, description, parameters: jsonSchema(inputSchema) },
  }));
}

/** For `tools` of OpenAI's Responses API. Its strict mode is off, since that allows no optional field. */
export function openAIResponsesTools(list: readonly ToolDefinition[] = tools): OpenAIResponsesTool[] {
  return openAITools(list).map((tool) => ({ type: "function", ...tool.function, strict: false }));
}

/** For `tools` of Anthropic's Messages API. */
export function anthropicTools(list: readonly ToolDefinition[] = tools): AnthropicTool[] {
  return list.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: jsonSchema(inputSchema),
  }));
}

/** For `tools` of the Vercel AI SDK, which runs them. Your code gets each whole result, and the model its `text`. */
export function aiSdkTools(workspace: Workspace, list: readonly ToolDefinition[] = tools): Record<string, AiSdkTool> {
  const adapt = ({ name, description, inputSchema }: ToolDefinition): AiSdkTool => ({
    description,
    inputSchema: standardSchema(inputSchema),
    execute: (input, { abortSignal }) => workspace.call(name as string, input, { signal: abortSignal }),
    toModelOutput: ({ output }) => ({ type: output.ok ? "text" : "error-text", value: output.text }),
  });
  return Object.fromEntries(list.map((tool) => [tool.name, adapt(tool)]));
}
