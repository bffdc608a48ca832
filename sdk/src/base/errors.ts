import type { ErrorCode, ErrorDetails } from "../../wasm/bindings.js";

/** A failure with a code. Tools and hosts throw it; `Workspace.call` turns it into a result. */
export class ToolError extends Error {
  override readonly name = "ToolError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new ToolError("cancelled", "The call was cancelled.");
}
