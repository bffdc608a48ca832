// Runs the JSON files here, lists of model-written cases, on real files and, if they need no program, in memory.
//
// A case has `files` (`{base64}` for bytes that are not UTF-8), which `git` commits and the shell command `setup` goes on
// from. `root` is the folder to open. Its `steps` are calls, a `write` by someone else, or `reopen`. A call must give its `error`,
// `mentions`, `warns` and data (`has`), and none of the words that it `omits`. With `or_refused` or `or_warns`, that
// outcome is right too, and ends the case. At the end the files are as in `after` (null: deleted), have what `holds`
// says and not what `lacks` says, whatever the layout and quotes, and let the command of `runs` succeed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { openWorkspace } from "symgraft";
import { packagePath } from "../support/corpus.mjs";
import { assertFails, assertOk, inMemory, readTree, scratchFolder, writeFiles } from "../support/workspace.mjs";

const cases = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) =>
    JSON.parse(readFileSync(new URL(file, import.meta.url), "utf8")).map((each) => ({ file, ...each })),
  );

/** Whether `got` has all that `part` has. An array's items may stand anywhere in the other array. */
function includes(got, part) {
  if (Array.isArray(part)) return part.every((item) => got?.some((other) => includes(other, item)));
  return part && typeof part === "object"
    ? Object.entries(part).every(([key, it]) => includes(got?.[key], it))
    : got === part;
}

function asBytes(files = {}) {
  const bytes = (content) =>
    content?.base64 ? Buffer.from(content.base64, "base64") : content === null ? null : Buffer.from(content);
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytes(content)]));
}

function comparable(files) {
  const kept = Object.entries(files).filter(([path, bytes]) => bytes && !/(^|\/)(\.git|__pycache__)\//.test(path));
  return Object.fromEntries(kept.map(([path, bytes]) => [path, bytes.toString("latin1")]));
}

function run(cwd, command) {
  const { NODE_TEST_CONTEXT: _, ...env } = process.env;
  env.PATH = [packagePath(".bin"), env.PATH].join(delimiter);
  for (const role of ["AUTHOR", "COMMITTER"])
    Object.assign(env, { [`GIT_${role}_NAME`]: "a", [`GIT_${role}_EMAIL`]: "a@example.com" });
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", command], { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `${command}: ${stdout}${stderr}`);
  return stdout;
}

async function onDisk(t, files, options, { git, setup, root = "" }) {
  let ws;
  t.after(() => ws?.close());
  // A set-up may write beside the workspace.
  const folder = join(scratchFolder(t), "work");
  mkdirSync(folder);
  writeFiles(folder, files);
  if (git) run(folder, "git init -q && git add -Af && git commit -qm start");
  if (setup) run(folder, setup);
  const cacheDir = scratchFolder(t);
  const reopen = async () => {
    await ws?.close();
    ws = await openWorkspace(join(folder, root), { cacheDir, ...options });
    return ws;
  };
  return {
    ws: await reopen(),
    reopen,
    folder,
    write: (changes) => writeFiles(folder, changes),
    tree: () => readTree(folder),
  };
}

const warnsOf = (result, words) => words.every((word) => JSON.stringify(result.warnings ?? []).includes(word));

function checkResult(step, result) {
  if (step.error) assertFails(result, step.error === true ? (result.error?.code ?? "a refusal") : step.error);
  else assertOk(result);
  for (const word of step.mentions ?? []) assert.ok(result.text.includes(word), result.text);
  for (const word of step.omits ?? []) assert.ok(!result.text.includes(word), result.text);
  assert.ok(includes(result, step.has ?? {}) && warnsOf(result, step.warns ?? []), result.text);
}

function checkFiles({ after, holds, lacks, runs }, untouched, now) {
  assert.deepEqual(comparable(now), comparable({ ...(holds || lacks || runs ? now : untouched), ...asBytes(after) }));
  const plain = (text) => text.replace(/\s/g, "").replace(/'/g, '"');
  const has = (path, piece) => plain(`${now[path] ?? ""}`).includes(plain(piece));
  const pieces = (table = {}) => Object.entries(table).flatMap(([path, all]) => all.map((piece) => [path, piece]));
  for (const [path, piece] of pieces(holds)) assert.ok(has(path, piece), `${path} lacks ${piece}: ${now[path]}`);
  for (const [path, piece] of pieces(lacks)) assert.ok(!has(path, piece), `${path} has ${piece}: ${now[path]}`);
}

for (const each of cases) {
  const needsPrograms =
    each.git || each.setup || each.root || each.runs || each.steps.some((it) => it.tool === "run_command" || it.reopen);
  for (const open of needsPrograms ? [onDisk] : [onDisk, inMemory]) {
    test(`${each.file}: ${each.id} (${open.name})`, async (t) => {
      let { ws, write, tree, folder, reopen } = await open(t, asBytes(each.files), each.options, each);
      const untouched = tree();
      for (const step of each.steps) {
        if (step.write) {
          write(asBytes(step.write));
          Object.assign(untouched, asBytes(step.write));
          continue;
        }
        if (step.reopen) {
          ws = await reopen();
          continue;
        }
        const before = comparable(tree());
        const result = await ws.call(step.tool, step.input);
        assert.notEqual(result.error?.code, "internal", result.text);
        if (step.or_refused && !result.ok) return assert.deepEqual(comparable(tree()), before);
        if (step.or_warns && result.ok && warnsOf(result, step.or_warns)) return;
        checkResult(step, result);
      }
      checkFiles(each, untouched, tree());
      if (!each.runs) return;
      const printed = run(folder, each.runs.command);
      if (each.runs.prints !== undefined) assert.equal(printed, each.runs.prints);
    });
  }
}
