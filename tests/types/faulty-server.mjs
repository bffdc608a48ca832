// A server that fails in the way that its first argument names. It adds its process id to the file that the second names.
import { appendFileSync, readFileSync } from "node:fs";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";

const [fault, log] = process.argv.slice(2);
appendFileSync(log, `${process.pid}\n`);
const isFirst = readFileSync(log, "utf8") === `${process.pid}\n`;
// It must be killed: the end of its input does not stop it.
setInterval(() => {}, 1000);
if (fault === "noise") process.stdout.write("Welcome!\r\n\r\nto no protocol");

const connection = createMessageConnection(
  new StreamMessageReader(process.stdin),
  new StreamMessageWriter(process.stdout),
);
const edit = (line, from, to) => ({
  range: { start: { line, character: from }, end: { line, character: to } },
  newText: "sum",
});
connection.onRequest("initialize", () => {
  const work = { token: 1, value: { kind: "begin", title: "Indexing" } };
  if (fault === "indexing") connection.sendNotification("$/progress", work);
  return { capabilities: fault === "mute" ? {} : { diagnosticProvider: {} } };
});
connection.onRequest("textDocument/diagnostic", () => {
  if (fault === "crash" && isFirst) process.exit(3);
  if (fault === "hang" && isFirst) return new Promise(() => {});
  return fault === "nonsense" ? { items: [7] } : fault === "null" ? null : { kind: "full", items: [] };
});
connection.onRequest("textDocument/definition", () => null);
connection.onRequest("textDocument/rename", ({ textDocument: { uri } }) => {
  const other = (path) => ({ [new URL(path, uri)]: [edit(0, 0, 5)] });
  const more = {
    outside: other("../elsewhere.go"),
    dependency: other("vendor/lib/lib.go"),
    shifted: { [uri]: [edit(2, 5, 10), edit(0, 0, 5)] },
    past: { [uri]: [edit(2, 5, 10), edit(90, 0, 5)] },
  };
  return { changes: { [uri]: [edit(2, 5, 10)], ...more[fault] } };
});
connection.listen();
