// Hashes, by the one API that Node, browsers and the editor share.

type Algorithm = "SHA-1" | "SHA-256";

export async function digest(algorithm: Algorithm, bytes: Uint8Array): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest(algorithm, bytes as Uint8Array<ArrayBuffer>));
}

export async function hexDigest(algorithm: Algorithm, bytes: Uint8Array): Promise<string> {
  return Array.from(await digest(algorithm, bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
