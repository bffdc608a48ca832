// Finds the server that a project already has. Nothing is downloaded.
import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { LanguageServer, LanguageServerSetting, ServerRequest } from "../../language-server-host.js";
import { isWindows } from "../process-tree.js";

export interface ServerSpec extends LanguageServerSetting, Pick<LanguageServer, "name" | "drafts" | "caveat"> {
  /** The languages of the files that it is shown. Absent for all files. */
  languages?: readonly string[];
  /** It says when it has loaded the project, and gives partial answers until then. */
  reportsStatus?: boolean;
}

const SCRIPTS = ["typescript", "typescriptreact", "javascript", "javascriptreact"];
const C_FAMILY = ["c", "cpp"];
const VIRTUAL_ENVIRONMENTS = [".venv", "venv"].map((name) => join(name, isWindows ? "Scripts" : "bin"));
const PROJECT_PROGRAMS = [join("node_modules", ".bin"), ...VIRTUAL_ENVIRONMENTS];

type Known = Omit<ServerSpec, "name" | "drafts">;

const pyright = (program: string): Known => ({ command: [program, "--stdio"], languages: ["python"] });
// Its index would be written into the project. Each file that has the name is shown to it instead.
const clangd: Known = { command: ["clangd", "--background-index=false", "--use-dirty-headers"], languages: C_FAMILY };

const KNOWN: Record<string, { servers: Known[]; advice: string }> = {
  python: {
    servers: [
      pyright("pyright-langserver"),
      pyright("basedpyright-langserver"),
      { command: ["ty", "server"], languages: ["python"] },
    ],
    advice: "pyright, basedpyright or ty",
  },
  go: { servers: [{ command: ["gopls"], languages: ["go"] }], advice: "gopls" },
  rust: {
    servers: [
      {
        command: ["rust-analyzer"],
        languages: ["rust"],
        // `cargo check` sees only what is written, and takes as long as a build.
        initializationOptions: { checkOnSave: false, cachePriming: { enable: false } },
        reportsStatus: true,
        caveat: "rust-analyzer finds only some of the compiler's errors; run cargo check",
      },
    ],
    advice: "rust-analyzer",
  },
  c: { servers: [clangd], advice: "clangd" },
  cpp: { servers: [clangd], advice: "clangd" },
};

function upwards(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upwards(dirname(folder))];
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function programIn(folders: string[], name: string): string | undefined {
  const endings = isWindows ? [".exe", ".cmd", ""] : [""];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, name + ending))).find(isProgram);
}

function typeScriptIn(folder: string): ServerSpec | undefined {
  try {
    const home = realpathSync(join(folder, "node_modules", "typescript"));
    const { version, bin } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
    const name = `TypeScript ${version}`;
    if (Number.parseInt(version, 10) >= 7) {
      const command = [process.execPath, join(home, bin.tsc), "--lsp", "--stdio"];
      return { name, command, drafts: "texts", languages: SCRIPTS };
    }
    const adapter = fileURLToPath(new URL("./typescript-server.js", import.meta.url));
    return { name, command: [process.execPath, adapter, home], drafts: "all" };
  } catch {
    return undefined;
  }
}

/** The server for a file, or why there is none. */
export function discover(root: string, { path, language, setting }: ServerRequest): ServerSpec | string {
  const folders = upwards(dirname(join(root, path)));
  const inRoot = folders.slice(0, folders.indexOf(root) + 1);
  const own = inRoot.flatMap((folder) => PROJECT_PROGRAMS.map((programs) => join(folder, programs)));
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const known = KNOWN[language];
  const located = (server: Known, places: string[]): ServerSpec[] => {
    const [given = "", ...rest] = server.command;
    const program = programIn(/[\\/]/.test(given) ? [root] : places, given);
    if (!program) return [];
    const environments = inRoot.flatMap((folder) => VIRTUAL_ENVIRONMENTS.map((name) => join(folder, name)));
    const pythonPath = language === "python" ? programIn(environments, "python") : undefined;
    const [name, settings] = [basename(given).replace("-langserver", ""), pythonPath ? { python: { pythonPath } } : {}];
    return [{ name, drafts: "texts", settings, ...server, command: [program, ...rest] }];
  };
  if (setting) {
    const alike = known?.servers.find(({ command }) => command[0] === basename(setting.command[0] ?? ""));
    const languages = [SCRIPTS, C_FAMILY].find((family) => family.includes(language)) ?? [language];
    const [spec] = located({ ...alike, languages, ...setting }, [...own, ...onPath]);
    return spec ?? `the program ${setting.command[0]} of the option languageServers was not found; install it`;
  }
  if (SCRIPTS.includes(language)) {
    for (const folder of folders) {
      const spec = typeScriptIn(folder);
      if (spec) return spec;
    }
    return "the project has no node_modules/typescript; install it, as with `npm install -D typescript`";
  }
  if (!known) return `no language server is set for ${language}; name one in the option languageServers`;
  const [spec] = [own, onPath].flatMap((places) => known.servers.flatMap((server) => located(server, places)));
  return spec ?? `no language server for ${language} is in the project or on the PATH; install ${known.advice}`;
}
