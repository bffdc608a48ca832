// A shelf whose paths are stored under names that last, for a host on which a file's path can change.
import type { PathNames } from "../../hosts/work-store.js";
import type { Limit, Shelf } from "./shelf.js";

export type Rename = (path: string) => string;

/** Where a shelf's paths are. */
export interface PathsOf<T> {
  areKeys?: boolean;
  inValue?(value: T, rename: Rename): T;
}

export class RenamedShelf<T> implements Shelf<T> {
  constructor(
    readonly shelf: Shelf<T>,
    readonly names: PathNames,
    readonly paths: PathsOf<T>,
  ) {}

  /** A path that is outside the workspace for now keeps its stored name, which no tool takes. */
  async get(key: string): Promise<T | undefined> {
    const value = await this.shelf.get(this.#stored(key));
    return value && (this.paths.inValue?.(value, (name) => this.names.pathOf(name) ?? name) ?? value);
  }

  set(key: string, value: T): Promise<void> {
    return this.shelf.set(this.#stored(key), this.paths.inValue?.(value, (path) => this.names.nameOf(path)) ?? value);
  }

  delete(key: string): Promise<void> {
    return this.shelf.delete(this.#stored(key));
  }

  async list(): Promise<{ key: string; size: number }[]> {
    return (await this.shelf.list()).flatMap(({ key: name, size }) => {
      const key = this.paths.areKeys ? this.names.pathOf(name) : name;
      return key === undefined ? [] : [{ key, size }];
    });
  }

  exceeds(limit: Limit): Promise<boolean> {
    return this.shelf.exceeds(limit);
  }

  #stored(key: string): string {
    return this.paths.areKeys ? this.names.nameOf(key) : key;
  }
}
