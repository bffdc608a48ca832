/** The flat part of JSON Schema that every model provider accepts. */
export type Schema =
  | { type: "string"; description?: string; enum?: readonly string[] }
  | { type: "integer"; description?: string; minimum?: number; maximum?: number }
  | { type: "boolean"; description?: string }
  | { type: "array"; description?: string; items: Schema }
  | ObjectSchema;

export interface ObjectSchema {
  type: "object";
  description?: string;
  /** Without it, the object maps any names to strings. */
  properties?: Record<string, Schema>;
  required?: readonly string[];
}

/** `NAME=value` strings, since Gemini refuses an object without `properties`. An object of names is read too. */
export const VARIABLES: Schema = { type: "array", items: { type: "string" }, description: "NAME=value" };

/** A schema that the compiler holds to the fields of `Input`. */
export interface SchemaOf<Input> extends ObjectSchema {
  properties: { [Field in keyof Input]-?: Schema };
  required?: readonly (keyof Input & string)[];
}
