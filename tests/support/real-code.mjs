// Pinned real code that is no dependency of the project, and the answers of oracles that are heavy to install.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cacheDir, output, run } from "../../scripts/lib/process.mjs";
import { isFullRun } from "./corpus.mjs";

/** The files under `root` whose paths match, each with a `path` that begins with `prefix`, and a `read`. */
export function filesUnder(root, pattern, prefix) {
  return readdirSync(root, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => pattern.test(path))
    .sort()
    .map((path) => ({ path: `${prefix}/${path}`, read: () => readFileSync(join(root, path), "utf8") }));
}

const nameOf = (spec) => spec.replace(/^@/, "").replaceAll(/[@/]/g, "-");

/** The matching files of `name@version`. */
export function npmFiles(spec, pattern) {
  return filesUnder(npmFolder(spec), pattern, nameOf(spec));
}

/** A folder of the cache, which `fill` fills once. An interrupted attempt is begun again. */
export function cachedFolder(name, fill) {
  const folder = join(cacheDir, "real-code", name);
  const finished = join(folder, ".complete");
  if (!existsSync(finished)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    fill(folder);
    writeFileSync(finished, "");
  }
  return folder;
}

/** The folder of `name@version`, which is unpacked into the cache once, without its dependencies. */
export function npmFolder(spec) {
  const name = nameOf(spec);
  const folder = cachedFolder(name, (cwd) => {
    run("npm", ["pack", "--silent", spec], { cwd, stdio: "ignore" });
    run("tar", ["xzf", `${name}.tgz`], { cwd });
  });
  return join(folder, "package");
}

/** The source distribution of `name@version`, which unlike a wheel has the docs and the tests. */
export function pypiFolder(spec) {
  const [name, version] = spec.split("@");
  const folder = cachedFolder(`pypi-${nameOf(spec)}`, (cwd) => {
    const download = ["download", "--quiet", "--no-deps", "--no-binary", name, `${name}==${version}`];
    run(process.platform === "win32" ? "python" : "python3", ["-m", "pip", ...download], { cwd });
    const [archive] = readdirSync(cwd);
    mkdirSync(join(cwd, "package"));
    run("tar", ["xzf", archive, "-C", "package", "--strip-components=1"], { cwd });
  });
  return join(folder, "package");
}

/** The crate `name@version`, which cargo unpacks when it is asked about it. */
export function crateFolder(spec) {
  const folder = cachedFolder(`crate-${nameOf(spec)}`, (into) => {
    run("cargo", ["info", "--quiet", spec], { cwd: tmpdir(), stdio: "ignore" });
    const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
    const unpacked = readdirSync(sources).map((registry) => join(sources, registry, nameOf(spec)));
    cpSync(unpacked.find(existsSync), join(into, "package"), { recursive: true });
  });
  return join(folder, "package");
}

/** The files of Debian 12's package `name@version`, not installed. Undefined where apt does not have it. */
export function debianFolder(spec) {
  const [name, pin] = [`debian-${nameOf(spec)}`, spec.replace("@", "=")];
  if (!existsSync(join(cacheDir, "real-code", name, ".complete")) && !output("apt-cache", ["show", pin])) return;
  const folder = cachedFolder(name, (cwd) => {
    run("apt-get", ["download", pin], { cwd, stdio: "ignore" });
    run("dpkg-deb", ["--extract", readdirSync(cwd)[0], "package"], { cwd });
  });
  return join(folder, "package");
}

const MIXED_TYPESCRIPT = [
  "effect@4.2.1",
  "rxjs@7.8.2",
  "ai@6.0.347",
  "mongodb@6.20.0",
  "@xterm/xterm@5.5.0",
  "@trpc/server@11.6.0",
];

/** About 4,000 source files, TypeScript and Python, and nothing else, for measuring speed. */
export function mixedProject() {
  const folder = cachedFolder("mixed-project-1", (into) => {
    const files = [
      ...filesUnder(pypiFolder("django@5.2.7"), /^(django|tests)\/.*\.py$/, "django"),
      ...MIXED_TYPESCRIPT.flatMap((spec) => npmFiles(spec, /^src\/.*\.ts$/)),
    ];
    for (const { path, read } of files) {
      const text = read();
      // Django has hundreds of empty `__init__.py` files, which would swell the count and cost nothing.
      if (text === "") continue;
      mkdirSync(dirname(join(into, "project", path)), { recursive: true });
      writeFileSync(join(into, "project", path), text);
    }
  });
  return join(folder, "project");
}

/** NetworkX's own folder, which `python` installs into the cache once. */
export function networkxFolder(python) {
  const folder = join(cacheDir, "networkx-3.4.2");
  if (!existsSync(join(folder, ".complete"))) {
    const flags = "--quiet --no-deps --no-compile --upgrade".split(" ");
    run(python, ["-m", "pip", "install", ...flags, "--target", folder, "networkx==3.4.2"]);
    writeFileSync(join(folder, ".complete"), "");
  }
  return join(folder, "networkx");
}

/**
 * The oracle, with its answers on the seeded sample kept in `file`, so that `npm test` need not install it.
 * A source that the file lacks goes to the oracle, and is added. A full run asks the oracle about everything.
 */
export function recorded(file, describe) {
  return async (sources, options) => {
    if (isFullRun) return describe(sources, options);
    const keyOf = (source) =>
      createHash("sha256")
        .update(`${source}${options ? "\0" : ""}`)
        .digest("hex")
        .slice(0, 12);
    const answers = new Map(existsSync(file) ? readFileSync(file, "utf8").trim().split(/\r?\n/).map(JSON.parse) : []);
    const unknown = sources.filter((source) => !answers.has(keyOf(source)));
    if (unknown.length > 0) {
      for (const [index, answer] of (await describe(unknown, options)).entries()) {
        answers.set(keyOf(unknown[index]), options?.verdictsOnly ? { valid: answer.valid } : answer);
      }
      writeFileSync(file, [...answers].map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    }
    return sources.map((source) => answers.get(keyOf(source)));
  };
}
