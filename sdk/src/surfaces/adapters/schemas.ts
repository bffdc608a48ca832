// A tool's schema in the forms that other libraries take.
import type { ObjectSchema, Schema } from "../../base/schema.js";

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

/** The AI SDK closes every object that does not say what else it takes, which would leave a map no keys. */
export function withOpenMaps(schema: ObjectSchema): ObjectSchema {
  const open = (field: Schema): Schema => (field.type === "object" ? withOpenMaps(field) : field);
  if (!schema.properties) return Object.assign({ additionalProperties: { type: "string" } }, schema);
  const fields = Object.entries(schema.properties).map(([name, field]) => [name, open(field)]);
  return { ...schema, properties: Object.fromEntries(fields) };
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
