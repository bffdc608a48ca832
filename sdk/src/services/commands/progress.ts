import type { CallOptions } from "../../base/call.js";
import { plural, shorten } from "../../base/text.js";
import { notify } from "./monitor.js";
import type { Run } from "./run.js";

const PROGRESS_INTERVAL_MS = 1000;

/** Waits for a command, and tells the caller now and then that it is alive. */
export async function waitWithProgress(
  run: Run,
  milliseconds: number,
  { signal, onProgress }: CallOptions,
): Promise<void> {
  const tell = (): void => {
    const seconds = Math.round((Date.now() - run.startedAt) / 1000);
    const lines = run.streams.stdout.lineCount() + run.streams.stderr.lineCount();
    const message = `${shorten(run.command, 80)}: ${seconds} s, ${plural(lines, "line")} of output`;
    if (onProgress) notify([onProgress], { message });
  };
  tell();
  const timer = onProgress && setInterval(tell, PROGRESS_INTERVAL_MS);
  await run.wait(milliseconds, signal);
  clearInterval(timer);
}
