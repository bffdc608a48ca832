// Asks oracle.py, with the machine's Python or else one from conda-forge. PYTHON chooses another.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";

async function findPython() {
  const own = process.env.PYTHON ?? "python3";
  const probe = "import sys; assert sys.version_info >= (3, 11); print(sys.executable)";
  const { status, stdout } = spawnSync(own, ["-c", probe], { encoding: "utf8" });
  if (status === 0) return stdout.trim();
  const prefix = await condaPrefix(
    "conda-python-3.13",
    ["python=3.13"],
    "Install Python 3.11 or later, or micromamba.",
  );
  return join(prefix, process.platform === "win32" ? "python.exe" : "bin/python3");
}

export const python = await findPython();
const script = fileURLToPath(new URL("oracle.py", import.meta.url));

/** Calls a function of oracle.py. */
export function ask(...request) {
  const options = { input: JSON.stringify(request), encoding: "utf8", maxBuffer: 2 ** 29 };
  return JSON.parse(execFileSync(python, ["-I", "-B", script], options));
}
