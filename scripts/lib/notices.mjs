// Collects the licences of the code that a bundle holds: npm packages, and the crates in the wasm.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { cacheDir, fail, output, root } from "./process.mjs";
import { cargoEnv } from "./toolchain.mjs";
import { wasmFiles } from "./wasm.mjs";

const LICENCE_FILE = /^(licen[cs]e|copying|notice|unlicense)/i;

function licenceTexts(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").replaceAll("\r\n", "\n").trim());
}

/** Some packages name their licence but ship no copy of it. Every one of those here offers MIT. */
function standardText({ name, license, authors }) {
  if (!/\bMIT\b/.test(license ?? "")) fail(`${name} ships no licence text, and is not under MIT. Add its notice.`);
  const holders = authors?.join(", ").replace(/ <.*?>/g, "") || `the authors of ${name}`;
  const mit = readFileSync(join(root, "LICENSE"), "utf8");
  return mit.replace(/^Copyright .*$/m, () => `Copyright (c) ${holders}`).trim();
}

function notice(manifest, folder) {
  const texts = licenceTexts(folder);
  return {
    title: `${manifest.name} ${manifest.version} (${manifest.license})`,
    texts: texts.length > 0 ? texts : [standardText(manifest)],
  };
}

function packageNotices(sources) {
  const folders = new Set(sources.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const manifest = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
    return notice(manifest, join(root, folder));
  });
}

/** The crates that are linked in: not macros, and not what only builds or tests. */
function linkedCrates({ packages, resolve }) {
  const crates = new Map(packages.map((crate) => [crate.id, crate]));
  const isMacro = (id) => crates.get(id).targets.some((target) => target.kind.includes("proc-macro"));
  const linked = new Set([packages.find((crate) => crate.name === "symgraft-wasm").id]);
  for (const id of linked) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id).deps) {
      if (dep_kinds.some(({ kind }) => kind === null) && !isMacro(pkg)) linked.add(pkg);
    }
  }
  // It only builds, but the map's table of words is derived from its data.
  linked.add(packages.find((crate) => crate.name === "tiktoken-rs").id);
  return [...linked].sort().flatMap((id) => (crates.get(id).source ? crates.get(id) : []));
}

/** Cached like the wasm, so that a build which reuses that needs no Rust. */
async function crateNotices() {
  const hash = createHash("sha256");
  for (const input of ["Cargo.lock", "scripts/lib/notices.mjs"]) hash.update(readFileSync(join(root, input)));
  const cached = join(cacheDir, "notices", `${hash.digest("hex").slice(0, 16)}.json`);
  if (!existsSync(cached)) {
    const query = ["metadata", "--locked", "--format-version", "1", "--filter-platform", "wasm32-unknown-unknown"];
    const metadata = output("cargo", query, { env: await cargoEnv() }) ?? fail("`cargo metadata` failed.");
    const notices = linkedCrates(JSON.parse(metadata)).map((crate) => notice(crate, dirname(crate.manifest_path)));
    const std = { name: "Rust", license: "MIT", authors: ["The Rust Project Contributors"] };
    notices.push({ title: "The Rust standard library (MIT OR Apache-2.0)", texts: [standardText(std)] });
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(`${cached}.${process.pid}`, JSON.stringify(notices));
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return JSON.parse(readFileSync(cached, "utf8"));
}

/** Writes THIRD-PARTY-NOTICES.txt for a bundle of the wasm and of `sources`, the inputs in esbuild's metafile. */
export async function writeNotices(outdir, sources) {
  const grammars = wasmFiles().map(({ path }) => relative(root, path).replaceAll("\\", "/"));
  const users = new Map();
  for (const { title, texts } of [...packageNotices([...sources, ...grammars]), ...(await crateNotices())]) {
    for (const text of texts) users.set(text, [...(users.get(text) ?? []), title]);
  }
  const sections = [...users].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`);
  const all = ["Symgraft includes the following software.", ...sections].join(`\n\n${"=".repeat(80)}\n\n`);
  writeFileSync(join(outdir, "THIRD-PARTY-NOTICES.txt"), `${all}\n`);
}
