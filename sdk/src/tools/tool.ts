import type { SchemaOf } from "../schema.js";
import type { Session } from "../session.js";

export interface Progress {
  message: string;
  done?: number;
  total?: number;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface CallContext extends CallOptions {
  session: Session;
}

export type Output<Data> = Data & { text: string };

export interface Tool<Input, Data> {
  /** Tells a model when to choose the tool. */
  description: string;
  inputSchema: SchemaOf<Input>;
  readOnly: boolean;
  /** Gets input that fits the schema, and reports a failure by throwing a `ToolError`. */
  run(input: Input, context: CallContext): Promise<Output<Data>>;
}
