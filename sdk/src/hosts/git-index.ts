// The paths in git's index (gitformat-index, versions 2 to 4). It is read here, since git may be
// missing, may refuse a repository of another owner, and cannot run on every host.

const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;
const NAME_LENGTH = 0xfff;
/** Of SHA-1 and SHA-256. The file does not say which it uses. */
const HASH_SIZES = [20, 32];

export interface GitIndex {
  paths: string[];
  /** The file beside a split index that holds the other paths. */
  shared?: string | undefined;
}

/** Throws if the bytes are no index with hashes of this size. */
function parse(bytes: Uint8Array, hashSize: number): GitIndex {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const wordAt = (offset: number): string => decoder.decode(bytes.subarray(offset, offset + 4));
  const version = view.getUint32(4);
  if (wordAt(0) !== "DIRC" || version < 2 || version > 4) throw new RangeError();
  const index: GitIndex = { paths: [] };
  const name = new Uint8Array(64 * 1024);
  let [at, length] = [12, 0];
  for (let left = view.getUint32(8); left > 0; left--) {
    const start = at;
    const flags = view.getUint16(start + STAT_BYTES + hashSize);
    at += STAT_BYTES + hashSize + (flags & HAS_MORE_FLAGS ? 4 : 2);
    if (version === 4) {
      // A name is the one before it, less so many bytes, and then its own.
      let dropped = view.getUint8(at) & 0x7f;
      while (view.getUint8(at++) & 0x80) dropped = (dropped + 1) * 128 + (view.getUint8(at) & 0x7f);
      length -= dropped;
    } else length = 0;
    const end = bytes.indexOf(0, at);
    name.set(bytes.subarray(at, end), length);
    length += end - at;
    if (end < 0 || Math.min(length, NAME_LENGTH) !== (flags & NAME_LENGTH)) throw new RangeError();
    index.paths.push(decoder.decode(name.subarray(0, length)));
    at = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
  }
  for (; at < bytes.length - hashSize; at += 8 + view.getUint32(at + 4)) {
    const hash = wordAt(at) === "link" ? [...bytes.subarray(at + 8, at + 8 + hashSize)] : [];
    if (hash.some(Boolean)) index.shared = `sharedindex.${hash.map((it) => it.toString(16).padStart(2, "0")).join("")}`;
  }
  if (at !== bytes.length - hashSize) throw new RangeError();
  return index;
}

export function parseIndex(bytes: Uint8Array): GitIndex {
  for (const hashSize of HASH_SIZES) {
    try {
      return parse(bytes, hashSize);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw new Error("it is damaged, or of an unknown version");
}

/** What git tracks in one folder: files, submodules, and the folders that lead to them. */
export class TrackedPaths {
  /** A folder's ends in `/`. */
  readonly #keys = new Set<string>();

  /** `prefix` is the folder's path in the repository, with a final `/` unless it is empty. */
  constructor(
    paths: readonly string[],
    prefix = "",
    readonly ignoresCase = false,
  ) {
    const start = this.#keyOf(prefix);
    for (const whole of paths.map((path) => this.#keyOf(path))) {
      let key = whole.startsWith(start) ? whole.slice(start.length) : "";
      while (key !== "" && !this.#keys.has(key)) {
        this.#keys.add(key);
        key = key.slice(0, key.lastIndexOf("/", key.length - 2) + 1);
      }
    }
  }

  get isEmpty(): boolean {
    return this.#keys.size === 0;
  }

  /** Whether it is a tracked file or a submodule. */
  has(path: string): boolean {
    return this.#keys.has(this.#keyOf(path));
  }

  hasUnder(folder: string): boolean {
    return this.has(`${folder}/`);
  }

  /** macOS spells accents in two ways, and git stores one. */
  #keyOf(path: string): string {
    return (this.ignoresCase ? path.toLowerCase() : path).normalize();
  }
}
