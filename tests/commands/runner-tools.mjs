// The real runners, on the PATH of the commands under test.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cacheDir, output, root, run } from "../../scripts/lib/process.mjs";
import { cargoEnv, condaPrefix } from "../../scripts/lib/toolchain.mjs";

const PYTEST = "8.4.2";

async function python() {
  if (output("python3", ["-c", "import ensurepip, sys; assert sys.version_info >= (3, 9)"]) !== undefined)
    return "python3";
  const prefix = await condaPrefix("conda-python-3.12", ["python=3.12"], "Install Python 3.9 or later, or micromamba.");
  return join(prefix, "bin/python3");
}

/** The folder with the programs of a package from PyPI. */
export async function pipInstalled(name, version) {
  const venv = join(cacheDir, `${name}-${version}`);
  const finished = join(venv, ".complete");
  if (!existsSync(finished)) {
    rmSync(venv, { recursive: true, force: true });
    run(await python(), ["-m", "venv", venv]);
    run(join(venv, "bin/python"), ["-m", "pip", "install", "--quiet", `${name}==${version}`]);
    writeFileSync(finished, "");
  }
  return join(venv, "bin");
}

export const pytestFolder = () => pipInstalled("pytest", PYTEST);

export async function runnerEnv() {
  const folders = [join(root, "node_modules/.bin"), dirname(process.execPath), await pytestFolder()];
  return { PATH: [...folders, (await cargoEnv()).PATH].join(delimiter), CARGO_TARGET_DIR: "target" };
}
