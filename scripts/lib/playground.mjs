// Builds the playground into a folder of static files, and serves that folder.

import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { writeNotices } from "./notices.mjs";
import { root, step } from "./process.mjs";
import { wasmFiles } from "./wasm.mjs";

export const PLAYGROUND = join(root, "dist/playground");
const USUAL_PORT = 4173;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

function sampleProject() {
  const folder = join(root, "examples/shop");
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

function embeddedWasm() {
  return Object.fromEntries(
    wasmFiles().map(({ name, path }) => [name, gzipSync(readFileSync(path)).toString("base64")]),
  );
}

/** An esbuild plugin for modules that exist in no file, given by import path. */
function builtModules(sources) {
  return {
    name: "built-modules",
    setup(build) {
      build.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
      build.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: sources[path] }));
    },
  };
}

/** One classic script that holds the worker and the wasm, so that the page works from a file: URL too. */
export async function buildPlayground(outdir = PLAYGROUND) {
  const { build } = await import("esbuild");
  // The playground has no judge or embedder, and so never loads `openai`.
  const common = {
    absWorkingDir: root,
    bundle: true,
    minify: true,
    metafile: true,
    logLevel: "warning",
    external: ["openai"],
  };
  const asModule = (value) => `export default ${JSON.stringify(value)};`;
  const worker = await build({
    ...common,
    entryPoints: ["web-demo/src/worker.ts"],
    write: false,
    plugins: [builtModules({ "built:wasm": asModule(embeddedWasm()) })],
  });
  const modules = { "built:worker": asModule(worker.outputFiles[0].text), "built:sample": asModule(sampleProject()) };
  const page = await build({
    ...common,
    entryPoints: { app: "web-demo/src/main.ts" },
    outdir,
    plugins: [builtModules(modules)],
  });
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join(root, "web-demo", name), join(outdir, name));
  copyFileSync(join(root, "LICENSE"), join(outdir, "LICENSE.txt"));
  await writeNotices(outdir, Object.keys({ ...worker.metafile.inputs, ...page.metafile.inputs }));
}

/** Serves the files that the folder holds now, and nothing else, on 127.0.0.1. Port 0 is any free one. */
export async function serveFolder(folder, port) {
  const files = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(join(folder, name))]));
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0].replace(/^\/$/, "/index.html");
    const type = `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8`;
    if (files.has(path)) response.writeHead(200, { "content-type": type, "cache-control": "no-cache" });
    else response.writeHead(404, { "content-type": "text/plain" });
    response.end(files.get(path) ?? "Not found\n");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

export async function servePlayground() {
  await step("Building the playground", buildPlayground);
  const port = Number(process.env.PORT || USUAL_PORT);
  const { url } = await serveFolder(PLAYGROUND, port).catch((error) => {
    console.error(`Port ${process.env.PORT || port} cannot be used (${error.code}), so another is.`);
    return serveFolder(PLAYGROUND, 0);
  });
  console.log(`\nThe playground is at ${url} (Ctrl-C stops it).`);
}
