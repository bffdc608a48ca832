// Takes a workspace's start, or finds the one that an earlier workspace stored.
import type { Session } from "../session.js";
import { keysOf, type Shelf } from "../work/shelf.js";
import { type Recorded, type Snapshot, Surveyor } from "./snapshot.js";
import { HostsStart, SnapshotStart, type Start } from "./start.js";

const HEAD = "current-start";

/** Each part is a record of its own, since an edit needs no copy. The head is written last. */
interface Stored {
  id?: string;
  time?: number;
  /** The paths mean something else under another. */
  layout?: string | undefined;
  files?: [string, Recorded][];
  passed?: string[];
  copied?: string[];
  copies?: [string, Uint8Array][];
}

export class Starts {
  /** Undefined until the first `current`. */
  latest: Promise<Start> | undefined;
  /** Why no snapshot could be taken. It is not tried again. */
  failure: string | undefined;
  readonly #shelf: Shelf<Stored>;

  constructor(readonly session: Session) {
    this.#shelf = session.shelves.shelf("start");
  }

  /** Another process may have begun the review anew since the last call. */
  current(): Promise<Start> {
    if (this.latest && !this.session.shelves.store) return this.latest;
    this.latest = Promise.resolve(this.latest).then(
      async (known) => (await this.#stored(known)) ?? (await this.#take(false)),
    );
    return this.latest;
  }

  restart(): Promise<Start> {
    this.failure = undefined;
    this.latest = Promise.resolve(this.latest).then(() => this.#take(true));
    return this.latest;
  }

  async close(): Promise<void> {
    await this.latest;
  }

  async #stored(known?: Start): Promise<Start | undefined> {
    const { id, time = 0, layout } = (await this.#shelf.get(HEAD)) ?? {};
    if (id === undefined || layout !== this.session.host.pathNames?.layout) return undefined;
    if (id === known?.id) return known;
    const { files, passed, copied } = (await this.#shelf.get(`files-${id}`)) ?? {};
    const readCopies = async () => (await this.#shelf.get(`copies-${id}`))?.copies;
    const snapshot = { files: new Map(files), passed: new Set(passed) };
    return files && new SnapshotStart(this.session, id, snapshot, { time, copied: new Set(copied), readCopies });
  }

  async #take(replaces: boolean): Promise<Start> {
    const { session } = this;
    const { host, shelves } = session;
    const hasOwnCopy = host.start?.files !== undefined && !shelves.store && !replaces;
    const isLocal = host.disk ? !host.disk.isRemote : host.start !== undefined;
    if (hasOwnCopy || !isLocal || this.failure) return new HostsStart(session);
    const snapshot = await session.service(Surveyor).take();
    if (typeof snapshot === "string") {
      this.failure = snapshot;
      return new HostsStart(session);
    }
    const start = new SnapshotStart(session, Math.floor(Math.random() * 2 ** 52).toString(36), snapshot);
    if (!shelves.store) return start;
    return shelves.exclusively(async () => {
      const earlier = replaces ? undefined : await this.#stored();
      if (!earlier) await this.#store(start.id, snapshot);
      return earlier ?? start;
    });
  }

  async #store(id: string, snapshot: Snapshot): Promise<void> {
    const old = (await keysOf(this.#shelf)).filter((key) => key !== HEAD);
    const entries = [...snapshot.files];
    const copies = entries.flatMap(([path, { bytes }]): [string, Uint8Array][] => (bytes ? [[path, bytes]] : []));
    const files = entries.map(([path, recorded]): [string, Recorded] => [path, { ...recorded, bytes: undefined }]);
    await this.#shelf.set(`copies-${id}`, { copies });
    await this.#shelf.set(`files-${id}`, { files, passed: [...snapshot.passed], copied: copies.map(([path]) => path) });
    await this.#shelf.set(HEAD, { id, time: Date.now(), layout: this.session.host.pathNames?.layout });
    for (const key of old) await this.#shelf.delete(key);
  }
}
