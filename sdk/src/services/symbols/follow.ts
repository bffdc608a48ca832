// From a name that a file only imports or inherits to its definition.
import type { Lead } from "../../../wasm/bindings.js";
import { ToolError, throwIfCancelled } from "../../base/errors.js";
import { Mirror } from "../project/mirror.js";
import type { CallContext } from "../session.js";
import { dependencyFiles } from "./dependencies.js";
import { declarationsOf } from "./locate.js";

/** A barrel of a large package may pass on hundreds of modules. */
const MOST_STEPS = 1000;

interface Step {
  path: string;
  name: string;
  isExport: boolean;
}

export interface Definition {
  path: string;
  /** Empty for a whole module. */
  name: string;
}

async function filesFor(context: CallContext, importer: string, specifier: string): Promise<string[]> {
  const { session, signal, onProgress } = context;
  const isInDependency = /(^|\/)(node_modules|site-packages)\//.test(importer);
  const resolve = () =>
    session
      .service(Mirror)
      .run({ signal, onProgress, sourcesOnly: true }, (wasm) => wasm.resolve_import({ importer, specifier }));
  const own = isInDependency ? undefined : await resolve();
  return own === undefined ? dependencyFiles(session.host, importer, specifier) : [own];
}

async function leadsFrom({ session }: CallContext, { path, name, isExport }: Step): Promise<Lead[]> {
  try {
    const file = { path, bytes: (await session.host.read(path)) ?? undefined };
    return (await session.engine.run((wasm) => wasm.find_leads({ file, name, is_export: isExport }))).leads;
  } catch (error) {
    // A file that is no code, or is past a limit, leads nowhere.
    if (error instanceof ToolError && error.code !== "cancelled") return [];
    throw error;
  }
}

export async function follow(context: CallContext, path: string, name: string): Promise<Definition | undefined> {
  const visited = new Set<string>();
  const search = async (step: Step): Promise<Definition | undefined> => {
    const key = JSON.stringify(step);
    if (visited.has(key) || visited.size >= MOST_STEPS) return undefined;
    visited.add(key);
    throwIfCancelled(context.signal);
    for (const lead of await leadsFrom(context, step)) {
      const found = await take(step.path, lead);
      if (found) return found;
    }
    return undefined;
  };
  const take = async (from: string, lead: Lead): Promise<Definition | undefined> => {
    if (lead.kind === "declared") return { path: from, name: lead.name };
    if (lead.kind === "local") return search({ path: from, name: lead.name, isExport: false });
    if (lead.kind === "anywhere") {
      const [only, ...others] = (await declarationsOf(context, "", lead.name)).found;
      if (only) return others.length === 0 ? { path: only.path, name: only.address } : undefined;
      // The member may be further up, in a base of the class that the name begins with.
      const owner = lead.name.replace(/\.[^.]*$/, "");
      const [home, ...rivals] = owner === lead.name ? [] : (await declarationsOf(context, "", owner)).found;
      return home && rivals.length === 0 ? search({ path: home.path, name: lead.name, isExport: false }) : undefined;
    }
    const files = await filesFor(context, from, lead.specifier);
    for (const file of files) {
      const found = await search({ path: file, name: lead.name, isExport: true });
      if (found) return found;
    }
    return lead.name === "" && files[0] !== undefined ? { path: files[0], name: "" } : undefined;
  };
  return search({ path, name, isExport: false });
}
