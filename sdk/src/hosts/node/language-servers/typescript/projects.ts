// Which program a file belongs to, found as an editor finds it.
import { posix } from "node:path";
import type * as TypeScript from "typescript";
import type { Files } from "./files.js";
import { type Layout, Project } from "./project.js";

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
/** That a config has no files is no fault where it only refers to others. */
const NO_INPUTS = [18002, 18003];
const WITHOUT_CONFIG = { target: "esnext", module: "esnext", moduleResolution: "bundler", jsx: "preserve" };

export class Projects {
  /** By config. The files that a config leaves out are under its name with a `?`. */
  readonly #projects = new Map<string, Project>();
  readonly #layouts = new Map<string, Layout>();
  readonly #owners = new Map<string, Project>();
  readonly #registry: TypeScript.DocumentRegistry;

  constructor(
    readonly files: Files,
    readonly root: string,
  ) {
    this.#registry = files.ts.createDocumentRegistry(files.ts.sys.useCaseSensitiveFileNames, root);
  }

  touch(): void {
    for (const project of this.#projects.values()) project.touch();
  }

  /** Files have come or gone, or a config has changed. */
  reload(): void {
    this.#layouts.clear();
    this.#owners.clear();
  }

  /** Those of all the files that are shown, so that each program is made once and not for each new file. */
  ofShownFiles(): Project[] {
    const scripts = [...this.files.shown.keys()].filter((file) => /\.[cm]?[jt]sx?$/i.test(file));
    return [...new Set(scripts.filter(this.files.exists).map((file) => this.of(file)))];
  }

  of(file: string): Project {
    const owner = this.#owners.get(file) ?? this.#find(file);
    this.#owners.set(file, owner);
    return owner;
  }

  #find(file: string): Project {
    const configs = new Set<string>();
    const add = (config: string): void => {
      if (configs.has(config) || !this.files.exists(config)) return;
      configs.add(config);
      for (const it of this.#layout(config).projectReferences ?? []) add(this.files.ts.resolveProjectReferencePath(it));
    };
    for (
      let inner = file, folder = posix.dirname(file);
      folder !== inner;
      inner = folder, folder = posix.dirname(inner)
    ) {
      for (const name of CONFIG_NAMES) add(posix.join(folder, name));
      const owner = [...configs].find((config) => this.#layout(config).roots.has(file));
      if (owner) return this.#project(owner, this.#layout(owner));
    }
    const [nearest] = configs;
    const own = nearest === undefined ? undefined : this.#project(nearest, this.#layout(nearest));
    if (own?.sourceOf(file)) return own;
    const key = `${nearest ?? posix.join(this.root, "tsconfig.json")}?`;
    const layout = this.#layouts.get(key) ?? this.#leftOut(own?.layout);
    this.#layouts.set(key, layout);
    layout.roots.add(file);
    return this.#project(key, layout);
  }

  #project(key: string, layout: Layout): Project {
    const project = this.#projects.get(key) ?? new Project(this.files, this.#registry, posix.dirname(key), layout);
    this.#projects.set(key, project);
    project.layout = layout;
    return project;
  }

  #leftOut(nearest: Layout | undefined): Layout {
    const options = nearest?.options ?? this.files.ts.convertCompilerOptionsFromJson(WITHOUT_CONFIG, this.root).options;
    const roots = new Set([...(nearest?.roots ?? [])].filter((file) => file.endsWith(".d.ts")));
    return { options: { ...options, allowJs: true, composite: false }, errors: nearest?.errors ?? [], roots };
  }

  #layout(config: string): Layout {
    const known = this.#layouts.get(config);
    if (known) return known;
    const { ts, exists, read } = this.files;
    const errors: TypeScript.Diagnostic[] = [];
    const onUnRecoverableConfigFileDiagnostic = (error: TypeScript.Diagnostic): void => void errors.push(error);
    const host = { ...ts.sys, fileExists: exists, readFile: read, onUnRecoverableConfigFileDiagnostic };
    const parsed = ts.getParsedCommandLineOfConfigFile(config, undefined, host);
    const folders = Object.keys(parsed?.wildcardDirectories ?? {}).map((folder) => `${folder.toLowerCase()}/`);
    const isTaken = (file: string): boolean =>
      /\.[cm]?tsx?$/.test(file) && folders.some((folder) => file.toLowerCase().startsWith(folder));
    const layout = {
      options: parsed?.options ?? {},
      projectReferences: parsed?.projectReferences ?? [],
      errors: [...errors, ...(parsed?.errors ?? [])].filter(({ code }) => !NO_INPUTS.includes(code)),
      roots: new Set([...(parsed?.fileNames ?? []), ...this.files.drafts().filter(isTaken)]),
    };
    this.#layouts.set(config, layout);
    return layout;
  }
}
