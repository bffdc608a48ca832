// A patch that `git apply` takes in any folder.
//
// Git reads the paths of a `diff --git` header from the repository's top, and in a subfolder passes over them without a
// word. It reads a plain unified diff from where it runs. That form has no binary part, so each file's bytes are its lines.
import type { Wasm } from "../../sdk/src/engine/engine.js";
import type { FileChange } from "../../sdk/src/hosts/host.js";

/** A private-use character stands for each byte that the engine would decode, or take for a line's end. */
const STAND_IN = 0xe000;
const encoder = new TextEncoder();

function asLines(bytes: Uint8Array | null): Uint8Array | undefined {
  const character = (byte: number): string =>
    String.fromCharCode(byte === 10 || (byte >= 32 && byte < 127) ? byte : STAND_IN + byte);
  return bytes ? encoder.encode(Array.from(bytes, character).join("")) : undefined;
}

export function engineDiff(
  wasm: Wasm,
  path: string,
  before: Uint8Array | undefined,
  after: Uint8Array | undefined,
): string {
  return wasm.review_file({ path, states: [before, after].map((bytes) => ({ bytes, by: "others" })) }).diff;
}

/** A plain diff cannot make or delete an empty file, so one goes by way of a line. */
function steps({ path, before, after }: FileChange): FileChange[] {
  if (before?.length || after?.length) return [{ path, before, after }];
  const between = encoder.encode("\n");
  return [
    { path, before, after: between },
    { path, before: between, after },
  ];
}

export function patchOf(wasm: Wasm, changes: FileChange[]): Blob {
  const parts = changes.flatMap(steps).flatMap(({ path, before, after }) => {
    const diff = engineDiff(wasm, path, asLines(before), asLines(after));
    const [names, hunks] = [diff.indexOf("\n--- ") + 1, diff.indexOf("\n@@") + 1];
    if (hunks === 0) throw new Error(`${path} is too large for a patch.`);
    return [
      encoder.encode(diff.slice(names, hunks)),
      Uint8Array.from(diff.slice(hunks), (it) => it.charCodeAt(0) & 0xff),
    ];
  });
  return new Blob(parts, { type: "text/x-patch" });
}
