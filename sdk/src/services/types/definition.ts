// From a name that a file uses to its definition, where only types lead there.
import type { ServerPlace } from "../../../wasm/bindings.js";
import type { CallContext } from "../session.js";
import type { Definition } from "../symbols/follow.js";
import { decode } from "./diagnostics.js";
import { LanguageServers, TimeLimit } from "./servers.js";

const MOST_USES = 20;

/** `name` is as the file writes it, such as `total` or `cart.total`. Undefined unless its uses have one definition. */
export async function definitionByTypes(
  context: CallContext,
  path: string,
  name: string,
): Promise<Definition | undefined> {
  const { session } = context;
  const servers = session.service(LanguageServers);
  const server = /^[\p{L}\p{N}_$.:]+$/u.test(name) ? servers.find(path) : "";
  if (typeof server === "string") return undefined;
  const text = (await decode(session, path, await session.host.read(path))) ?? "";
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}_$])${name.replace(/[$.]/g, "\\$&")}(?![\\p{L}\\p{N}_$])`, "gu");
  const uses = text
    .split(/\r\n?|\n/)
    .flatMap((code, line) =>
      [...code.matchAll(pattern)].map(({ index }) => ({ path, line, character: index + name.length - 1 })),
    );
  if (uses.length === 0) return undefined;
  const found: ServerPlace[] = [];
  const failure = await servers.consult(new TimeLimit(context), server, new Map([[path, text]]), async (queries) => {
    for (const use of uses.slice(0, MOST_USES)) found.push(...(await queries.definitions(use)).slice(0, 1));
  });
  const [first] = found;
  const isOne = found.every((it) => it.path === first?.path && it.line === first.line);
  if (failure || !first || !isOne || first.path === path || first.path.startsWith("../")) return undefined;
  const file = { path: first.path, bytes: (await session.host.read(first.path)) ?? undefined };
  const address = await session.engine.run((wasm) => wasm.address_at_line({ file, line: first.line + 1 }));
  return address ? { path: first.path, name: address } : undefined;
}
