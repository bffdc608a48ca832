// A tool's schema in the forms that other libraries take.
import type { ObjectSchema } from "../../base/schema.js";

export interface JsonSchema {
  type: "object";
  properties?: Record<string, unknown>;
  required?: string[];
  [keyword: string]: unknown;
}

/** The part of https://standardschema.dev that the AI SDK and the MCP server use. */
export interface StandardSchema {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) => { value: unknown };
    readonly jsonSchema: { input(): JsonSchema; output(): JsonSchema };
  };
}

/** A copy, since some libraries change the schemas that they are given. */
export function jsonSchema(schema: ObjectSchema): JsonSchema {
  return structuredClone(schema) as JsonSchema;
}

/** It lets any input through: the workspace forgives more than a validator would, and explains what it refuses. */
export function standardSchema(schema: ObjectSchema): StandardSchema {
  const convert = (): JsonSchema => jsonSchema(schema);
  return {
    "~standard": {
      version: 1,
      vendor: "symgraft",
      validate: (value) => ({ value }),
      jsonSchema: { input: convert, output: convert },
    },
  };
}
