import { messageOf, ToolError } from "../../../sdk/src/base/errors.js";

/** The error of a commit that was rolled back. With files `lost` it is never `stale`, which would be retried. */
export function afterRollback(error: unknown, lost: readonly string[]): unknown {
  if (lost.length === 0) return error;
  const cause = messageOf(error).replace("Every file is as it was. ", "");
  const message = `${cause} These files could not be restored, so check them: ${lost.join(", ")}.`;
  return new ToolError("io_error", message, error instanceof ToolError ? error.details : {});
}
