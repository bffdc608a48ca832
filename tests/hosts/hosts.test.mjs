// The same suite runs on the VS Code host in tests/editor, inside a real VS Code.
import { inMemory, onDisk } from "../support/workspace.mjs";
import { hostConformance } from "./conformance.mjs";

for (const [name, open] of Object.entries({ memory: inMemory, Node: onDisk })) {
  hostConformance(name, async (t, files) => {
    const { ws, write, tree } = await open(t, files);
    return { host: ws.host, write, tree };
  });
}
