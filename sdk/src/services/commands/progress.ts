import { type CallOptions, timeLeft } from "../../base/call.js";
import { plural, shorten } from "../../base/text.js";
import { notify } from "./monitor.js";
import type { Run } from "./run.js";

const PROGRESS_INTERVAL_MS = 1000;

/** Waits for a command, and tells the caller now and then that it is alive. */
export async function waitWithProgress(run: Run, milliseconds: number, options: CallOptions): Promise<void> {
  const { signal, onProgress } = options;
  const tell = (): void => {
    const seconds = Math.round((Date.now() - run.startedAt) / 1000);
    const lines = run.streams.stdout.lineCount() + run.streams.stderr.lineCount();
    const message = `${shorten(run.command, 80)}: ${seconds} s, ${plural(lines, "line")} of output`;
    if (onProgress) notify([onProgress], { message });
  };
  tell();
  const timer = onProgress && setInterval(tell, PROGRESS_INTERVAL_MS);
  await run.wait(Math.min(milliseconds, timeLeft(options)), signal);
  clearInterval(timer);
}
