import type { Output } from "../base/call.js";
import type { SchemaOf } from "../base/schema.js";
import type { CallContext } from "../services/session.js";

export interface Tool<Input, Data> {
  /** Tells a model when to choose the tool. */
  description: string;
  inputSchema: SchemaOf<Input>;
  readOnly: boolean;
  /**
   * A call waits for earlier ones, and later ones wait for it, unless both only read. For a `command` they wait only
   * a moment, and a call with `none` has no place in the order.
   */
  turn?: "command" | "none";
  /** Gets input that fits the schema, and reports a failure by throwing a `ToolError`. */
  run(input: Input, context: CallContext): Promise<Output<Data>>;
}
