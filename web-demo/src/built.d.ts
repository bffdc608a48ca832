// The modules that scripts/lib/playground.mjs makes.
declare module "built:worker" {
  const source: string;
  export default source;
}

declare module "built:sample" {
  const files: Record<string, string>;
  export default files;
}

declare module "built:wasm" {
  /** By name, each gzipped and in base64. */
  const files: Record<string, string>;
  export default files;
}
