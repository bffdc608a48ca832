// Messages between the tests and the driver extension: a line of JSON each, with bytes in base64.
import { createInterface } from "node:readline";

function pack(key, value) {
  const original = this[key];
  return original instanceof Uint8Array ? { base64: Buffer.from(original).toString("base64") } : value;
}

function unpack(_, value) {
  return typeof value?.base64 === "string" ? Buffer.from(value.base64, "base64") : value;
}

export function send(socket, message) {
  socket.write(`${JSON.stringify(message, pack)}\n`);
}

export function receive(socket, onMessage) {
  // The other side's end is not a failure: a test that still waits on it times out with its own message.
  socket.on("error", () => {});
  createInterface({ input: socket })
    .on("line", (line) => onMessage(JSON.parse(line, unpack)))
    .on("error", () => {});
}
