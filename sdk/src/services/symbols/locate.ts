// From a name, with or without a path, to the one file that declares it.
import type { Declaration, SymbolKind } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import { Mirror } from "../project/mirror.js";
import { runIndexed } from "../search/indexer.js";
import { describeSkip } from "../search/scope.js";
import type { CallContext, Session } from "../session.js";

const MOST_CANDIDATES = 30;

export interface Named {
  /** As it was given: a file, a folder, or nothing. */
  path: string | undefined;
  name: string;
}

export async function isFolder({ host }: Session, path: string): Promise<boolean> {
  return (await host.list(path)) !== null;
}

async function exists(session: Session, given: string): Promise<boolean> {
  try {
    const path = await session.resolve(given);
    return (await isFolder(session, path)) || (await session.host.read(path)) !== null;
  } catch {
    return false;
  }
}

/** Splits `path:address`. A key such as `scripts.build:prod` has no file before its colon, and stays whole. */
export async function splitName(session: Session, named: Named): Promise<Named> {
  const [, path, name] = /^((?:[A-Za-z]:[\\/])?[^:"'`]+):(?!:)(.+)$/s.exec(named.name.trim()) ?? [];
  if (path === undefined || name === undefined || !/[./\\]/.test(path)) {
    return path && name && !named.path && (await exists(session, path)) ? { path, name } : named;
  }
  if (await exists(session, path)) return { path, name };
  const inFolder = `${named.path}/${path}`;
  if (named.path && (await exists(session, inFolder))) return { path: inFolder, name };
  return named.path ? named : { path, name };
}

export function declarationsOf(
  { session, signal, onProgress }: CallContext,
  folder: string,
  name: string,
  target?: SymbolKind,
) {
  const request = { scope: { path: folder }, name, target };
  return session.service(Mirror).with({ signal, onProgress, scope: request.scope, sourcesOnly: true }, async (view) => {
    const paths = await view.run((wasm) => wasm.files_naming(request));
    return runIndexed(session, view, { paths }, (wasm) => wasm.find_declarations(request));
  });
}

function ambiguous(name: string, found: Declaration[]): ToolError {
  const candidates = found.map(({ path, address }) => `${path}:${address}`);
  const more = found.length > MOST_CANDIDATES ? `, and ${found.length - MOST_CANDIDATES} more` : "";
  const shown = candidates.slice(0, MOST_CANDIDATES).map((it) => shorten(it, 200));
  const message = `${found.length} files declare \`${shorten(name, 160)}\`. Give one of these as \`name\`: ${shown.join(", ")}${more}.`;
  return new ToolError("ambiguous_symbol", message, { candidates });
}

/**
 * The resolved path of the file: the one that `path` names, or else the only one under it that declares the name.
 * Failing that it is `otherwise`, or the file of the name's owner, which can say what was meant.
 */
export async function locate(
  context: CallContext,
  { path, name }: Named,
  target?: SymbolKind,
  otherwise?: string,
): Promise<string> {
  const resolved = await context.session.resolve(path ?? "");
  if (path && !(await isFolder(context.session, resolved))) return resolved;
  const { found, skipped } = await declarationsOf(context, resolved, name, target);
  const [only, ...others] = found;
  if (only && others.length === 0) return only.path;
  if (only) throw ambiguous(name, found);
  if (otherwise !== undefined) return otherwise;
  const owner = /^([\w$.]+)(?:\.|::|#)#?[A-Za-z_$][\w$]*$/.exec(name.trim())?.[1];
  const owners = owner && skipped.length === 0 ? (await declarationsOf(context, resolved, owner)).found : [];
  if (owners[0] && owners.length === 1) return owners[0].path;
  const unread = skipped.slice(0, 3).map((file) => ` ${describeSkip(file)}.`);
  throw new ToolError(
    "symbol_not_found",
    `No file ${resolved ? `in ${resolved} ` : ""}declares \`${shorten(name, 160)}\`. Find it with search_text. A key, a heading, a selector or an ignored file needs \`path\`.${unread.join("")}`,
  );
}
