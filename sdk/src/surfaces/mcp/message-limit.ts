// The MCP library closes its transport on a message that is too large, so such a message must never reach it.
import { Transform } from "node:stream";

/** Room for a 16 MiB file in one message, with its escapes. */
export const MAX_MESSAGE_MIB = 64;
const MAX_MESSAGE_BYTES = MAX_MESSAGE_MIB * 1024 * 1024;
const EDGE_BYTES = 4096;
const NEWLINE = 0x0a;

const STRING = String.raw`"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"`;
const ID = String.raw`"id"\s*:\s*(0|-?[1-9]\d*|${STRING})\s*`;
const SMALL_FIELD = String.raw`\s*"\w+"\s*:\s*${STRING}\s*`;
const ID_BEFORE_PARAMS = new RegExp(String.raw`^\s*\{(?:${SMALL_FIELD},)*\s*${ID},`);
const ID_AFTER_PARAMS = new RegExp(String.raw`,\s*${ID}(?:,${SMALL_FIELD})*\}\s*$`);

type RequestId = string | number;

/** Only `params` can be large, so the id lies near one end of the message. */
function requestId(start: Buffer, end: Buffer): RequestId | undefined {
  const id = (ID_BEFORE_PARAMS.exec(start.toString()) ?? ID_AFTER_PARAMS.exec(end.toString()))?.[1];
  try {
    return id && JSON.parse(id);
  } catch {
    return undefined;
  }
}

/** Passes on whole lines. Of one past the limit it keeps only the ends, to tell `refuse` whose request it was. */
export function limitMessages(refuse: (id: RequestId | undefined) => void): Transform {
  let pieces: Buffer[] = [];
  let size = 0;
  let start: Buffer | undefined;

  function add(piece: Buffer): void {
    pieces.push(piece);
    size += piece.length;
    if (size <= MAX_MESSAGE_BYTES) return;
    start ??= Buffer.concat(pieces, EDGE_BYTES);
    pieces = [Buffer.concat(pieces).subarray(-EDGE_BYTES)];
  }

  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let from = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
        add(chunk.subarray(from, end + 1));
        if (start) refuse(requestId(start, Buffer.concat(pieces)));
        else for (const piece of pieces) this.push(piece);
        [pieces, size, start, from] = [[], 0, undefined, end + 1];
      }
      if (from < chunk.length) add(chunk.subarray(from));
      done();
    },
  });
}
