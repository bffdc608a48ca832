// The conformance suite, on the extension's host as it runs in the extension host.
import { pathToFileURL } from "node:url";
import { ToolError } from "symgraft";
import { hostConformance } from "../../hosts/conformance.mjs";
import { readTree, scratchFolder, writeFiles } from "../../support/workspace.mjs";

let hosts = 0;

async function remoteHost(editor, folder, options) {
  const id = `host${++hosts}`;
  const roots = await editor.run(
    ({ kept, openHost }, id, folder, options) => {
      kept[id] = openHost([folder], options);
      return kept[id].roots;
    },
    id,
    folder,
    options,
  );
  const method = (name) => (value) =>
    editor
      .run(({ kept }, id, name, value) => kept[id][name](value), id, name, value)
      .catch((error) => {
        throw error.name === "ToolError" ? new ToolError(error.code, error.message, error.details) : error;
      });
  return { roots, ...Object.fromEntries(["resolve", "read", "list", "commit"].map((name) => [name, method(name)])) };
}

/** A folder of the driver's virtual file system. */
export function virtualFolder(editor, folder) {
  const write = ({ vscode, uri }, folder, files) =>
    Promise.all(
      Object.entries(files).map(([path, content]) =>
        vscode.workspace.fs.writeFile(vscode.Uri.joinPath(uri(`memfs:${folder}`), path), Buffer.from(content)),
      ),
    );
  const tree = ({ memfs }, folder) =>
    Object.fromEntries(
      [...memfs.entries]
        .filter(([path, { bytes }]) => bytes && path.startsWith(`${folder}/`))
        .map(([path, { bytes }]) => [path.slice(folder.length + 1), bytes]),
    );
  return { write: (files) => editor.run(write, folder, files), tree: () => editor.run(tree, folder) };
}

export function hostSuite(editor) {
  const onDisk = (options) => async (t, files) => {
    const root = scratchFolder(t, files);
    const host = await remoteHost(editor, pathToFileURL(root).href, options);
    return { host, write: (changes) => writeFiles(root, changes), tree: () => readTree(root) };
  };
  hostConformance("VS Code, a local folder", onDisk({}));
  hostConformance("VS Code, a folder through workspace.fs", onDisk({ throughProvider: true }));
  hostConformance("VS Code, a virtual folder", async (_, files) => {
    const folder = `/conformance${hosts}`;
    const place = virtualFolder(editor, folder);
    await place.write(files);
    return { ...place, host: await remoteHost(editor, `memfs:${folder}`, {}) };
  });
}
