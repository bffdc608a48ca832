// The one list of tools that every surface serves.

import { changeTools } from "../changes/tools.js";
import { commandTools } from "../commands/tools.js";
import { graphTools } from "../graph/tools.js";
import type { ObjectSchema } from "../schema.js";
import { searchTools } from "../search/tools.js";
import { astEdit } from "./ast-edit.js";
import { outline } from "./outline.js";
import { readCode } from "./read-code.js";

export const toolsByName = {
  outline,
  read_code: readCode,
  ast_edit: astEdit,
  ...changeTools,
  ...commandTools,
  ...searchTools,
  ...graphTools,
};

type Tools = typeof toolsByName;
export type ToolName = keyof Tools;
export type ToolInput<Name extends ToolName> = Parameters<Tools[Name]["run"]>[0];
export type ToolData<Name extends ToolName> = Awaited<ReturnType<Tools[Name]["run"]>>;

export interface ToolDefinition {
  name: ToolName;
  description: string;
  inputSchema: ObjectSchema;
  readOnly: boolean;
}

export const tools: readonly ToolDefinition[] = Object.entries(toolsByName).map(
  ([name, { description, inputSchema, readOnly }]) => ({
    name: name as ToolName,
    description,
    inputSchema,
    readOnly,
  }),
);
