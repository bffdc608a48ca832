// Which symbols each file has, and the keys of their passages.
import type { PassageFile, ScopeInput } from "../../../../wasm/bindings.js";
import { batches, TimeSlicer } from "../../../base/scheduling.js";
import type { Wasm } from "../../../engine/engine.js";
import type { ProjectView } from "../../project/mirror.js";
import type { Session } from "../../session.js";
import { runIndexed } from "../indexer.js";
import { isWholeProject } from "../scope.js";

const BATCH_FILES = 64;

interface Keys {
  revision: number;
  units: number[];
  /** One for each unit. */
  keys: number[];
}

export type CatalogFile = PassageFile & Keys;

export class Catalog {
  #files = new Map<string, Keys>();
  /** The engine whose revisions those are. */
  #wasm: WeakRef<Wasm> | undefined;

  constructor(readonly session: Session) {}

  /** The source files in scope. Only those that have changed are hashed. */
  async survey(view: ProjectView, scope: ScopeInput, query = ""): Promise<CatalogFile[]> {
    const listed = await runIndexed(this.session, view, { scope, paths: [] }, (wasm) => {
      if (wasm !== this.#wasm?.deref()) this.#files.clear();
      this.#wasm = new WeakRef(wasm);
      return wasm.passage_files({ scope, query });
    });
    const changed = listed.filter(({ path, revision }) => this.#files.get(path)?.revision !== revision);
    const slicer = new TimeSlicer(view.signal);
    for (const batch of batches(changed, BATCH_FILES)) {
      await runIndexed(this.session, view, { paths: batch.map(({ path }) => path) }, (wasm) => {
        for (const { path, revision } of batch) {
          const { units, keys } = wasm.passages({ path, with_texts: false });
          this.#files.set(path, { revision, units, keys });
        }
      });
      await slicer.yieldIfDue();
    }
    const files = listed.map(({ path, prior, revision }): CatalogFile => {
      const { units = [], keys = [] } = this.#files.get(path) ?? {};
      return { path, prior, revision, units, keys };
    });
    if (isWholeProject(scope) && this.#files.size > files.length)
      this.#files = new Map(files.map((it) => [it.path, it]));
    return files;
  }

  keysInUse(): Set<number> {
    const inUse = new Set<number>();
    for (const { keys } of this.#files.values()) for (const key of keys) inUse.add(key);
    return inUse;
  }
}
