import type { GitHost } from "../../changes/host.js";

export class NodeGit implements GitHost {
  constructor(readonly root: string) {}
}
