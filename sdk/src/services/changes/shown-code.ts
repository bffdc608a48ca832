// A `stale` refusal shows the new code. The version that it gives lets a retry prove that the caller saw that.
import { ToolError } from "../../base/errors.js";
import { shortVersion, TEXT_LIMIT } from "../../base/text.js";
import { isRefusal } from "../../engine/modules.js";
import type { Session } from "../session.js";

/** Longer code would be cut from the refusal's text. */
const MOST_SHOWN = TEXT_LIMIT - 1200;

async function readSymbol(session: Session, path: string, name: string) {
  const file = await session.load(path);
  try {
    return await session.engine.run((wasm) => wasm.read_code({ file, name, shown_limit: TEXT_LIMIT }));
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** The refusal with a version, if it shows the whole of a symbol as the file has it. Any other error as it is. */
export async function withRetry(session: Session, error: unknown): Promise<unknown> {
  if (!(error instanceof ToolError) || error.code !== "stale") return error;
  const { path, address, current_code: code } = error.details;
  if (!path || !address || !code || code.length > MOST_SHOWN) return error;
  const [seen, reading] = [await session.seen.get(path), await readSymbol(session, path, address)];
  if (!reading?.content.includes(code.trim())) return error;
  const { version } = reading;
  const earlier = seen?.shown?.version === version ? seen.shown.addresses : [];
  await session.seen.update(path, {
    symbols: new Uint8Array(),
    ...seen,
    shown: { version, addresses: [...new Set([...earlier, address])] },
  });
  const message = `\`${address}\` ${seen?.symbols.length ? "has changed since you last saw it" : "holds unsaved typing that you have not seen"}. Redo the edit on the code below, with expected_version: "${shortVersion(version)}".`;
  return new ToolError("stale", message, { ...error.details, version });
}

/** Whether a refusal gave this version for the file. The symbols that it showed then count as read. */
export async function acceptShown(session: Session, path: string, expected: string): Promise<boolean> {
  const { shown, version } = (await session.seen.get(path)) ?? {};
  const prefix = expected.trim().toLowerCase();
  if (prefix.length < 6 || !shown?.version.startsWith(prefix)) return false;
  for (const address of shown.addresses) {
    const reading = await readSymbol(session, path, address);
    if (reading?.version === shown.version) await session.seen.update(path, { symbols: reading.seen, version });
  }
  return true;
}
