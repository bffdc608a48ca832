import type { IndexHost, SearchOptions } from "../../search/host.js";

export class NodeIndexing implements IndexHost {
  constructor(
    readonly root: string,
    readonly options: SearchOptions,
  ) {}

  async close(): Promise<void> {}
}
