// Where a workspace keeps what must outlive it. docs/lasting.md has the format.

export interface StoredRecord {
  name: string;
  size: number;
  /** When it was written, in milliseconds. */
  time: number;
}

/** For a host on which a file's path can differ from one workspace to the next. */
export interface PathNames {
  /** Differs whenever some path does. */
  readonly layout: string;
  /** The name that lasts. Such a name is its own. */
  nameOf(path: string): string;
  /** Undefined if the file is outside the workspace now. */
  pathOf(name: string): string | undefined;
}

/** Records of bytes, by shelf and name. Both hold only letters, digits, `-` and `_`. */
export interface WorkStore {
  read(shelf: string, name: string): Promise<Uint8Array | null>;
  /** A reader gets the old record or the new one, never a part. */
  write(shelf: string, name: string, bytes: Uint8Array): Promise<void>;
  remove(shelf: string, name: string): Promise<void>;
  list(shelf: string): Promise<StoredRecord[]>;
  /** Empties the shelf, and says where its records are now. */
  setAside(shelf: string): Promise<string>;
  /** Gives the function that unlocks, or nothing if another workspace holds the lock for so long. */
  lock(waitMs: number): Promise<(() => void) | undefined>;
}
