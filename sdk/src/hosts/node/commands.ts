import type { CommandHost } from "../../commands/host.js";

export class NodeCommands implements CommandHost {
  constructor(readonly root: string) {}

  async close(): Promise<void> {}
}
