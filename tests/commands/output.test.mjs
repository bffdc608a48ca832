// Cleaning, bounding and reading back what a command prints.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorkspace, MemoryHost } from "symgraft";
import { assertFails } from "../support/workspace.mjs";
import { project } from "./support.mjs";

/** The result for output that arrives in chunks of an exact size, which a real pipe does not promise. */
async function inChunks(t, bytes, size) {
  const host = new MemoryHost();
  host.commands = {
    start({ onOutput }) {
      const exited = Promise.resolve().then(() => {
        for (let start = 0; start < bytes.length; start += size)
          onOutput("stdout", bytes.subarray(start, start + size));
        return { code: 0 };
      });
      return { exited, stop: async () => true };
    },
    createLog: () => ({ append: () => false, read: () => new Uint8Array(), remove() {} }),
  };
  const ws = await createWorkspace(host);
  t.after(() => ws.close());
  return ws.call("run_command", { command: "print" });
}

const CLEANED = [
  ["colours", "\x1b[1;38;5;196mred\x1b[0m\x1b(B é😀\n", "red é😀\n"],
  ["links and titles", "\x1b]8;;file:///a\x1b\\a\x1b]8;;\x1b\\ \x1b]0;title\x07b\n", "a b\n"],
  ["redraws", "10%\r50%\r100%\ndone\r\n\r\nlast\r", "100%\ndone\n\nlast"],
  ["erased lines", "work\x1b[2K\x1b[1Gdone\x1b[K\nwork\r\x1b[K", "done\n"],
  ["redraws of several lines", "top\na 1\nb 1\n\x1b[2Aa 2\nb 2\n", "top\na 2\nb 2\n"],
  ["spinners", "go ⠋\b⠙\b|\bok\n", "go ok\n"],
  ["unfinished sequences", "a\x1b]lost\nb\x1b[12\nc\n", "a\nb\nc\n"],
];

for (const [name, printed, expected] of CLEANED) {
  test(`${name} are cleaned, wherever the chunks end`, async (t) => {
    for (const size of [1, 2, 3, 1000]) assert.equal((await inChunks(t, Buffer.from(printed), size)).stdout, expected);
  });
}

test("characters stay whole across chunks, buffers and cuts", async (t) => {
  const line = `a${"é😀€".repeat(300_000)}`;
  const { run, status } = await project(t, { "line.txt": line });
  const result = await run("cat line.txt");
  assert.match(result.stdout, /^aé😀€.*\[cut.*é😀€$/su);
  assert.ok(!result.stdout.includes("\ufffd") && result.stdout.isWellFormed());
  assert.ok((await status(result, "read", { max_chars: 2_000_000 })).content === line);
  assert.match((await status(result, "read")).text, /\[cut inside line 1: /);
  assert.equal((await run("printf 'a\\377b\\n'")).stdout, "a\ufffdb\n");
});

test("long output keeps its head, its tail and a failure in between, and each cut names its lines", async (t) => {
  const { run } = await project(t);
  for (const count of [3000, 400_000]) {
    const result = await run(`seq ${count}; echo 'Error: the needle'; seq ${count + 2} ${2 * count}; echo warned >&2`);
    assert.equal(result.output_truncated, true);
    assert.ok(result.stdout.length <= 8000);
    for (const part of ["1\n2\n", "Error: the needle", `${2 * count}`, "warned", "command_status"]) {
      assert.ok(result.text.includes(part), part);
    }
    let next = 1;
    for (const line of result.stdout.split("\n")) {
      const [, first, last = first] = /^\[cut: lines (\d+)(?:-(\d+))?\]$/.exec(line) ?? [];
      assert.equal(first ?? line, next === count + 1 ? "Error: the needle" : String(next));
      next = Number(last ?? next) + 1;
    }
    assert.equal(next, 2 * count + 1);
  }
});

test("a flood of failures leaves the text within its limit", async (t) => {
  const { run } = await project(t);
  const errors = `seq -f 'a.ts(%g,1): error TS1005: ${"long ".repeat(200)}' 3000`;
  const { observation, text } = await run(`${errors}; ${errors} >&2; exit 2`);
  assert.deepEqual([observation.kind, observation.failures.length], ["build_failed", 50]);
  assert.match(text, /\[cut: \d+ more failures/);
});

test("the log is read by range, from the end and by pattern", async (t) => {
  const { ws, run, status } = await project(t);
  const result = await run("seq 500000; echo 'oops 250000' >&2");
  const read = async (input) => (await status(result, "read", input)).content;
  assert.equal(await read({ start_line: 250_000, end_line: 250_002 }), "250000\n250001\n250002\n");
  assert.equal(await read({ start_line: -2 }), "499999\n500000\n");
  assert.equal(await read({ start_line: 600_000 }), "");
  assert.equal(await read({ stream: "stderr" }), "oops 250000\n");
  assert.equal(await read({ pattern: "250000$" }), "250000: 250000\n1: oops 250000\n");
  assert.equal(
    await read({ pattern: "^.0{5}$", start_line: 100_001, end_line: 300_000 }),
    "200000: 200000\n300000: 300000\n",
  );

  let seen = "";
  for (let start_line = 160_000; start_line; ) {
    const { text } = await status(result, "read", { start_line, end_line: 170_000 });
    assert.ok(text.length <= 8000);
    seen += `${text.match(/^\d+$/gm).join(" ")} `;
    start_line = /continue with stream stdout, start_line (\d+)/.exec(text)?.[1];
  }
  assert.equal(seen, Array.from({ length: 10_001 }, (_, index) => `${160_000 + index} `).join(""));
  assert.equal((await status(result, "read", { pattern: "1" })).complete, false);

  const refused = (input) => ws.call("command_status", { handle: result.handle, action: "read", ...input });
  assertFails(await refused({ pattern: "(" }), "invalid_input", "pattern");
  assertFails(await refused({ start_line: 5, end_line: 2 }), "invalid_input");
});

test("a pattern that makes a backtracking engine hang is harmless", async (t) => {
  const { run, status } = await project(t, { "a.txt": `${"a".repeat(100_000)}!\n` });
  const result = await run("cat a.txt");
  assert.equal((await status(result, "read", { pattern: "^(a+)+$" })).content, "");
  assert.match((await status(result, "read", { pattern: "!" })).content, /^1: …a+!\n$/);
});

test("past its cap, a log keeps its start and its end, and says what is missing", async (t) => {
  const { run, status } = await project(t);
  const filler = `yes ${"x".repeat(999)} | head -n 70000`;
  const result = await run(
    `echo first; ${filler}; echo 'not ok 1 - lost'; ${filler} | head -n 2000; echo last; exit 1`,
  );
  assert.deepEqual(result.observation.failures, [{ test: "lost", message: "lost failed" }]);
  const found = await status(result, "read", { pattern: "^(first|last)$" });
  assert.match(found.content, /^1: first\n\[lines \d+-\d+ were not kept: .*64 MiB.*\]\n72003: last\n$/);
  assert.equal(found.complete, false);
  assert.equal((await status(result, "read", { start_line: 72_003 })).content, "last\n");
});
