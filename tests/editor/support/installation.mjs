// A real VS Code (code-server, from conda-forge) with the packaged extension and the driver installed.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildExtension, bundleForNode, packVsix } from "../../../scripts/lib/extension.mjs";
import { root } from "../../../scripts/lib/process.mjs";
import { condaPrefix } from "../../../scripts/lib/toolchain.mjs";
import { eventually } from "./eventually.mjs";

const VERSION = "4.114.0";

async function packDriver(folder) {
  await bundleForNode({ entryPoints: ["tests/editor/driver/driver.mjs"], outdir: folder });
  cpSync(join(root, "tests/editor/driver/package.json"), join(folder, "package.json"));
  return packVsix(folder, `${folder}.vsix`);
}

export async function install() {
  const prefix = await condaPrefix(
    `conda-code-server-${VERSION}`,
    [`code-server=${VERSION}`],
    "The editor tests install code-server with micromamba. Install that (https://mamba.readthedocs.io), then run them again.",
  );
  const scratch = mkdtempSync(join(tmpdir(), "symgraft-editor-"));
  const home = join(scratch, "home");
  mkdirSync(home);
  // The wrapper script in bin/ does not quote its arguments.
  const node = join(prefix, "bin/node");
  const entry = join(prefix, "share/code-server/out/node/entry.js");
  const common = (userData) => [entry, "--user-data-dir", userData, "--extensions-dir", join(scratch, "extensions")];
  // Nothing else is inherited: NODE_TEST_CONTEXT, for one, would change what `node --test` prints in a command.
  const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", EXTENSIONS_GALLERY: "{}" };
  env.npm_config_update_notifier = "false";

  const vsix = await packVsix(await buildExtension(join(scratch, "symgraft")), join(scratch, "symgraft.vsix"));
  const packages = [vsix, await packDriver(join(scratch, "driver"))].flatMap((file) => ["--install-extension", file]);
  execFileSync(node, [...common(join(scratch, "installer")), ...packages], { env });

  /** Starts a server on a free port. */
  async function serve(userData, flags, moreEnv) {
    const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const args = [...common(userData), "--bind-addr", "127.0.0.1:0", "--auth", "none", ...quiet, ...flags];
    const server = spawn(node, args, { env: { ...env, ...moreEnv }, detached: true });
    const exited = once(server, "exit");
    // The server's children are in its process group.
    const kill = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid, "SIGKILL");
    const interrupt = () => process.exit(1);
    process.on("exit", kill).on("SIGINT", interrupt).on("SIGTERM", interrupt);
    let output = "";
    for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (output += chunk));
    const url = await eventually(() => {
      const found = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output);
      if (!found) throw new Error(`code-server did not start:\n${output}`);
      return found[1];
    });
    const stop = async () => {
      process.off("exit", kill).off("SIGINT", interrupt).off("SIGTERM", interrupt);
      kill();
      await exited;
    };
    return { url, stop };
  }

  return { scratch, vsix, serve, remove: () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }) };
}
