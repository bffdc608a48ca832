// Git's binary patch, for a file whose bytes a string cannot show: UTF-16, a legacy character set, or no text at all.
import { hexDigest } from "../../base/digest.js";

const BASE85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const BYTES_PER_LINE = 52;

async function blobId(bytes: Uint8Array | null): Promise<string> {
  if (!bytes) return "0".repeat(40);
  const blob = await new Blob([`blob ${bytes.length}\0`, new Uint8Array(bytes)]).arrayBuffer();
  return hexDigest("SHA-1", new Uint8Array(blob));
}

function encodeLine(bytes: Uint8Array): string {
  let line = BASE85.charAt(9 + bytes.length);
  for (let start = 0; start < bytes.length; start += 4) {
    const word = [0, 1, 2, 3].reduce((sum, index) => sum * 256 + (bytes[start + index] ?? 0), 0);
    for (let power = 4; power >= 0; power--) line += BASE85.charAt(Math.floor(word / 85 ** power) % 85);
  }
  return `${line}\n`;
}

async function literal(bytes: Uint8Array | null): Promise<string> {
  const stream = new Blob([new Uint8Array(bytes ?? [])]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  let text = `literal ${bytes?.length ?? 0}\n`;
  for (let start = 0; start < packed.length; start += BYTES_PER_LINE) {
    text += encodeLine(packed.subarray(start, start + BYTES_PER_LINE));
  }
  return `${text}\n`;
}

export async function binaryPatch(
  header: string,
  before: Uint8Array | null,
  after: Uint8Array | null,
): Promise<string> {
  const index = `index ${await blobId(before)}..${await blobId(after)}\n`;
  return `${header}${index}GIT binary patch\n${await literal(after)}${await literal(before)}`;
}
