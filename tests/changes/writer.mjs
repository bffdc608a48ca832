// A process that writes to a workspace, for tests that kill it, starve it of space or race it.
import fs from "node:fs";
import { NodeHost, openWorkspace } from "symgraft";
import { changesBetween, interceptWrites, writeBatchFiles } from "./batch.mjs";
import { contents } from "./support.mjs";

const [root, task, ...args] = process.argv.slice(2);

/** Dies in the nth call that writes, counting only those named if a name is given. */
function dieAtWrite(nth, only) {
  let count = 0;
  interceptWrites((name, doHalf) => {
    if ((only && name !== only) || ++count !== Number(nth)) return;
    doHalf();
    process.kill(process.pid, "SIGKILL");
  });
}

const tasks = {
  /** Commits without end, so that a kill at any moment falls into one. */
  async loop() {
    const host = new NodeHost(root);
    for (let round = 0; ; round++) {
      await host.commit(changesBetween(round, round + 1));
      if (round === 0) fs.writeSync(1, "running\n");
    }
  },

  async dieInCall(nth, only, tool, input) {
    const ws = await openWorkspace(root);
    dieAtWrite(nth, only);
    await ws.call(tool, input);
  },

  async die(nth, only) {
    dieAtWrite(nth, only);
    const host = new NodeHost(root);
    if (args[2] !== "recover") await host.commit(changesBetween(0, 1));
  },

  /** Stays in the middle of a commit until it is killed. */
  async hang() {
    interceptWrites((name) => {
      if (name !== "renameSync") return;
      fs.writeSync(1, "running\n");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    });
    await new NodeHost(root).commit(changesBetween(0, 1));
  },

  async patch(edits) {
    const ws = await openWorkspace(root);
    console.log(JSON.stringify(await ws.call("apply_patch", { edits })));
  },

  /** On a small file system of its own: commits with ever more room, and prints each outcome with the files after it. */
  async squeeze() {
    for (let pages = 0, outcome; outcome !== "ok"; pages++) {
      const [folder, filler] = [`${root}/project`, `${root}/filler`];
      for (const path of [folder, filler]) fs.rmSync(path, { recursive: true, force: true });
      writeBatchFiles(folder);
      const { bavail, bsize } = fs.statfsSync(root);
      fs.writeFileSync(filler, Buffer.alloc((bavail - pages) * bsize));
      outcome = await new NodeHost(folder).commit(changesBetween(0, 1)).then(
        () => "ok",
        (error) => error.message,
      );
      console.log(JSON.stringify({ outcome, files: contents(folder) }));
    }
  },

  /** Root may write anything, so it first becomes a user who may not. */
  async unprivileged(...paths) {
    const host = new NodeHost(root);
    if (process.getuid() === 0) process.setuid(65534);
    const changes = paths.map((path) => ({ path, before: Buffer.from("a\n"), after: Buffer.from("b\n") }));
    console.log(
      await host.commit(changes).then(
        () => "ok",
        (error) => error.code,
      ),
    );
  },

  /** Adds lines to a file once told to start, and prints each line with its outcome. */
  async append(path, name, count) {
    const ws = await openWorkspace(root);
    await ws.call("outline", { path });
    fs.writeSync(1, "running\n");
    fs.readSync(0, Buffer.alloc(1));
    for (let index = 0; index < Number(count); index++) {
      const line = `${name}(${index});`;
      const result = await ws.call("ast_edit", { path, action: "add_statement", name: "log", newCode: line });
      fs.writeSync(1, `${line} ${result.error?.code ?? "ok"}\n`);
    }
  },
};

await tasks[task](...args);
