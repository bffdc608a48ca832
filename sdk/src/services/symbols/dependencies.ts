// The files that an import may name outside the index: in node_modules, and in the project's Python environment.
import { exports as exported, type Package } from "resolve.exports";
import { childOf, foldersOf, type Host } from "../../hosts/host.js";

const TYPES = [".d.ts", ".d.mts", ".d.cts", ".ts", ".tsx", ".mts", ".cts"];
const CODE = [".js", ".mjs", ".cjs", ".jsx"];

/** From the file's own folder to the root. */
function foldersAbove(path: string): string[] {
  return ["", ...foldersOf(path)].reverse();
}

/** Undefined if it leaves the root. */
function joined(folder: string, relative: string): string | undefined {
  const parts = folder.split("/").filter(Boolean);
  for (const part of relative.split("/")) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (part && !/^\.\.?$/.test(part)) parts.push(part);
  }
  return parts.join("/");
}

/** TypeScript reads a module's types first, and JavaScript its code. */
function scriptsAt(path: string | undefined, wantsTypes: boolean): string[] {
  if (path === undefined) return [];
  const stem = path.replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
  const endings = wantsTypes ? [...TYPES, ...CODE] : [...CODE, ...TYPES];
  const all = [stem, `${path}/index`].flatMap((start) => endings.map((ending) => start + ending));
  const isWanted = stem !== path && wantsTypes === /\.[cm]?tsx?$/.test(path);
  return isWanted ? [path, ...all] : all;
}

async function manifestOf(host: Host, folder: string): Promise<(Package & Record<string, unknown>) | undefined> {
  try {
    const bytes = await host.read(await host.resolve(`${folder}/package.json`));
    return bytes ? JSON.parse(new TextDecoder().decode(bytes)) : undefined;
  } catch {
    return undefined;
  }
}

function entriesOf(manifest: Package & Record<string, unknown>, subpath: string, wantsTypes: boolean): string[] {
  const byExports = [wantsTypes, !wantsTypes].flatMap((types) =>
    [false, true].flatMap((require) => {
      try {
        return exported(manifest, `.${subpath}`, { require, conditions: types ? ["types"] : [] }) ?? [];
      } catch {
        return [];
      }
    }),
  );
  const [types, code] = [
    [manifest.types, manifest.typings],
    [manifest.main, manifest.module],
  ];
  const fields = subpath ? [] : wantsTypes ? [...types, ...code] : [...code, ...types];
  return [...byExports, ...fields.filter((field) => typeof field === "string"), `.${subpath}`];
}

async function scriptCandidates(host: Host, importer: string, specifier: string): Promise<string[]> {
  const wantsTypes = !/\.[cm]?jsx?$/.test(importer);
  if (specifier.startsWith(".")) return scriptsAt(joined(foldersAbove(importer)[0] ?? "", specifier), wantsTypes);
  const [, name, subpath = ""] = /^(?:node:)?((?:@[^/]+\/)?[^/]+)(\/.*)?$/.exec(specifier) ?? [];
  if (name === undefined) return [];
  const packages = [
    [name, subpath],
    [`@types/${name.replace(/^@(.*)\//, "$1__")}`, subpath],
    ["@types/node", `/${name}${subpath}`],
  ] as const;
  const found: string[] = [];
  for (const [own, below] of packages) {
    for (const folder of foldersAbove(importer).map((it) => childOf(it, `node_modules/${own}`))) {
      const manifest = await manifestOf(host, folder);
      if (!manifest) continue;
      found.push(
        ...entriesOf(manifest, below, wantsTypes).flatMap((entry) => scriptsAt(joined(folder, entry), wantsTypes)),
      );
      break;
    }
  }
  return found;
}

/** The `site-packages` of each virtual environment beside or above the file. */
async function sitePackages(host: Host, importer: string): Promise<string[]> {
  const found: string[] = [];
  for (const folder of foldersAbove(importer)) {
    if (folder.endsWith("/site-packages")) return [folder];
    for (const { name } of ((await host.list(folder)) ?? []).filter(
      (it) => it.kind === "directory" && /env/i.test(it.name),
    )) {
      const environment = childOf(folder, name);
      const versions = ((await host.list(`${environment}/lib`)) ?? []).filter((it) => it.name.startsWith("py"));
      found.push(
        ...versions.map((it) => `${environment}/lib/${it.name}/site-packages`),
        `${environment}/Lib/site-packages`,
      );
    }
  }
  return found;
}

async function pythonCandidates(host: Host, importer: string, specifier: string): Promise<string[]> {
  const module = specifier.replace(/^\.+/, "");
  const levels = specifier.length - module.length;
  const roots = levels > 0 ? foldersAbove(importer).slice(levels - 1, levels) : await sitePackages(host, importer);
  const stems = roots.map((root) => joined(root, module.replaceAll(".", "/")));
  return stems.flatMap((stem) => ["/__init__.py", ".py", "/__init__.pyi", ".pyi"].map((ending) => `${stem}${ending}`));
}

/** Those that exist inside the root, the likeliest first. */
export async function dependencyFiles(host: Host, importer: string, specifier: string): Promise<string[]> {
  const candidates = await (/\.pyi?$/i.test(importer) ? pythonCandidates : scriptCandidates)(host, importer, specifier);
  const found = new Set<string>();
  for (const candidate of new Set(candidates)) {
    const path = await host.resolve(candidate).catch(() => undefined);
    if (path !== undefined && (await host.read(path).catch(() => null))) found.add(path);
  }
  return [...found];
}
