// The engine reads the output; this ties the places that it names to the workspace's files and symbols.

import type { ObserveRequest, PrintedFailure } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import { TimeSlicer } from "../../base/scheduling.js";
import { shorten } from "../../base/text.js";
import { LoadError } from "../../engine/modules.js";
import { relativePath } from "../../hosts/paths.js";
import { Walker } from "../project/walk.js";
import type { Session } from "../session.js";
import { isOwnModule } from "./own-module.js";
import type { Observation, ObservedFailure } from "./result.js";

/** A name in a program's output may be anything, and what cannot be read is just not a place. */
async function unlessRefused<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}

function withoutFileScheme(printed: string): string {
  if (!printed.startsWith("file://")) return printed;
  const path = printed.replace(/^file:\/\/(\/(?=[a-z]:))?|\?.*$/gi, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function under(folder: string, path: string): string {
  return folder === "" || /^(?:[/\\]|[a-z]:[/\\])/i.test(path) ? path : `${folder}/${path}`;
}

class Places {
  readonly #found = new Map<string, string | undefined>();
  readonly #folders: string[];
  #files: Promise<string[] | undefined> | undefined;
  /** Why some places lack their symbol. The failures are worth more than that, so they are still given. */
  loadError: LoadError | undefined;

  constructor(
    readonly session: Session,
    readonly cwd: string,
    named: string[],
  ) {
    // Cargo prints paths from the root of its workspace, which may lie above.
    const above = cwd.split("/").map((_, index, names) => names.slice(0, -index - 1).join("/"));
    this.#folders = [...new Set([...named.map((folder) => under(cwd, folder)), cwd, ...above])];
  }

  async locate({ test, message, places }: PrintedFailure): Promise<ObservedFailure> {
    const failure = { ...(test !== undefined && { test }), message };
    for (const { path: printed, line } of places) {
      if (!this.#found.has(printed)) this.#found.set(printed, await this.#find(withoutFileScheme(printed)));
      const path = this.#found.get(printed);
      if (path === undefined) continue;
      if (line === undefined) return { path, ...failure };
      const address = await this.#addressAt(path, line);
      return { path, line, ...(address && { address }), ...failure };
    }
    const [first] = places;
    if (!first) return failure;
    const printed = under(this.cwd, withoutFileScheme(first.path));
    const path = (await unlessRefused(async () => relativePath(printed, this.session.host.roots))) ?? printed;
    return { path, ...(first.line !== undefined && { line: first.line }), ...failure };
  }

  async #addressAt(path: string, line: number): Promise<string | undefined> {
    try {
      const file = await this.session.load(path);
      return await this.session.engine.run((wasm) => wasm.address_at_line({ file, line }));
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      if (error instanceof LoadError) this.loadError = error;
      return undefined;
    }
  }

  async #find(printed: string): Promise<string | undefined> {
    for (const candidate of new Set(this.#folders.map((folder) => under(folder, printed)))) {
      const path = await unlessRefused(async () => {
        const resolved = await this.session.resolve(candidate);
        return (await this.session.host.read(resolved)) ? resolved : undefined;
      });
      if (path !== undefined) return path;
    }
    return /\.(?:java|kt|groovy|scala)$/.test(printed) ? this.#findByEnd(printed) : undefined;
  }

  /** The JVM names a file by its package, and Gradle by its name alone. */
  async #findByEnd(end: string): Promise<string | undefined> {
    this.#files ??= unlessRefused(async () => {
      const { files } = await new Walker(this.session).walk(this.cwd, new TimeSlicer(undefined));
      return files.map(({ path }) => path);
    });
    const found = (await this.#files)?.filter((path) => path.endsWith(`/${end}`));
    return found?.length === 1 ? found[0] : undefined;
  }
}

export async function observe(session: Session, cwd: string, request: ObserveRequest): Promise<Observation> {
  const observed = await session.engine.run((wasm) => wasm.observe(request));
  const { tests, failures, more_failures, folders, missing } = observed;
  let { kind, next } = observed;
  const places = new Places(session, cwd, folders);
  const located: ObservedFailure[] = [];
  for (const failure of failures) located.push(await places.locate(failure));
  if (missing !== undefined && (await isOwnModule(session, missing, cwd, located[0]?.path))) {
    kind = "build_failed";
    next = `\`${shorten(missing, 100)}\` is no module of the project. Correct the import, then run it again.`;
  }
  return {
    kind,
    ...(tests && { tests }),
    failures: located,
    ...(more_failures > 0 && { more_failures }),
    next: places.loadError ? `${next} ${places.loadError.message}` : next,
  };
}
