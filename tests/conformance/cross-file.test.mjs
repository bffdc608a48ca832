// A soak of the edits that cross files, on real packages. An edit that gives no warning must leave the package's
// types and behaviour as they were. One that warns is undone, after a look at whether anything did break.
import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isFullRun, packagePath, seeded, sourcesOf } from "../support/corpus.mjs";
import { assertOk, onDisk } from "../support/workspace.mjs";
import { randomEdit } from "./cross-file/edits.mjs";
import { addedErrors, outputOf, typeChecker } from "./cross-file/oracles.mjs";
import { PACKAGES } from "./cross-file/packages.mjs";

const SEED = Number(process.env.SYMGRAFT_SEED ?? 1);
const EDITS = Number(process.env.SYMGRAFT_EDITS ?? (isFullRun ? 300 : 40));
/** Checking a whole package takes seconds, so quiet edits are checked together, and bisected if need be. */
const ROUND = 100;
/** One warned edit in so many is checked. */
const WARNED_SAMPLE = isFullRun ? 4 : 10;

/** A list of where an old name still stands in text is no warning of a break, and excuses none. */
const warnsOfBreak = (warning) => !/^The old (name|place of) .* comments or docs/.test(warning);

async function open(t, { folder, isKept = () => true, compilerOptions, probe, type }) {
  const sources = sourcesOf(folder).filter(({ path }) => isKept(path) && (!compilerOptions || /\.tsx?$/.test(path)));
  const files = new Map([...sources.map(({ path, read }) => [`src/${path}`, read()]), ...(probe ? [probe] : [])]);
  const config = { "package.json": JSON.stringify({ type }), ".gitignore": "out\nnode_modules\n" };
  if (compilerOptions) config["tsconfig.json"] = JSON.stringify({ compilerOptions });
  const workspace = await onDisk(t, { ...Object.fromEntries(files), ...config });
  symlinkSync(packagePath(""), join(workspace.root, "node_modules"));
  return { ...workspace, files };
}

class Soak {
  counts = { made: 0, refused: 0, warned: 0, sampled: 0, needless: 0 };
  breaks = [];
  /** The quiet edits since the last check, each with the files as it left them. */
  #round = [];

  constructor(workspace, { compilerOptions, probe }) {
    Object.assign(this, workspace);
    this.errorsIn = compilerOptions ? typeChecker(this.root, compilerOptions) : () => [];
    this.output = () => (probe ? outputOf(this.root, probe[0]) : "");
    this.checked = this.files;
    this.expected = { errors: this.errorsIn(this.files), output: this.output() };
    assert.doesNotMatch(this.expected.output, /\n\s+at |ERROR/, "the probe must run");
  }

  #restore(files) {
    const paths = [...new Set([...files.keys(), ...this.files.keys()])];
    const differing = paths.filter((path) => files.get(path) !== this.files.get(path));
    this.write(Object.fromEntries(differing.map((path) => [path, files.get(path) ?? null])));
    this.files = files;
  }

  /** What is wrong with the files now, if anything. */
  #fault(paths) {
    const output = this.output();
    if (output !== this.expected.output) return `the probe printed: ${output.slice(-600)}`;
    const old = this.expected.errors.filter((error) => !paths || paths.includes(error.path));
    return addedErrors(old, this.errorsIn(this.files, paths))[0]?.text;
  }

  async apply({ kind, tool, input }) {
    // Files are put back behind the workspace's back, so it has to see them again.
    await this.ws.call("read_code", { path: input.path ?? input.edits[0].path, name: input.name });
    const result = await this.ws.call(tool, input);
    assert.notEqual(result.error?.code, "internal", `${JSON.stringify(input)}: ${result.text}`);
    this.counts.refused += !result.ok;
    if (!result.changed) return;
    this.counts.made++;
    const [before, paths] = [this.files, result.files.map((file) => file.path)];
    this.files = new Map(before);
    for (const path of paths) {
      if (existsSync(join(this.root, path))) this.files.set(path, readFileSync(join(this.root, path), "utf8"));
      else this.files.delete(path);
    }
    const warnings = [
      ...result.warnings.filter(warnsOfBreak),
      ...(result.uncertain ?? []).map((it) => `${it.path}: ${it.reason}`),
    ];
    if (warnings.length === 0)
      return void this.#round.push({ call: `${kind}: ${JSON.stringify(input)}`, files: this.files });
    if (this.counts.warned++ % WARNED_SAMPLE === 0) {
      const named = [...this.files.keys()].filter((path) => warnings.some((warning) => warning.includes(path)));
      const isNeedless = !this.#fault([...new Set([...paths, ...named.slice(0, 20)])]);
      this.counts.sampled++;
      this.counts.needless += isNeedless;
      if (isNeedless && process.env.SYMGRAFT_VERBOSE) console.log(kind, input.name, warnings.join("\n").slice(0, 400));
    }
    assertOk(await this.ws.call("undo", {}));
    this.files = before;
  }

  /** Finds the first quiet edit that broke something, and goes on from before it. */
  check() {
    const states = [{ files: this.checked }, ...this.#round];
    let fault = this.#fault();
    if (fault) {
      let [good, bad] = [0, states.length - 1];
      while (bad - good > 1) {
        const middle = (good + bad) >> 1;
        this.#restore(states[middle].files);
        const found = this.#fault(fault.startsWith("src/") ? [fault.split(":")[0]] : []);
        if (found) [bad, fault] = [middle, found];
        else good = middle;
      }
      this.breaks.push(`${states[bad].call}\n  ${fault}`);
      this.#restore(states[good].files);
      this.#round = this.#round.slice(0, good);
      if (good > 0) return this.check();
    }
    [this.checked, this.#round] = [this.files, []];
  }
}

for (const [name, description] of Object.entries(PACKAGES).filter(([name]) => isFullRun || /rxjs|express/.test(name))) {
  test(`${name}: none of ${EDITS} random edits breaks it in silence`, async (t) => {
    const soak = new Soak(await open(t, description), description);
    const random = seeded(SEED);
    const { isAimedAt = () => true, probe } = description;
    for (let serial = 1; serial <= EDITS; serial++) {
      const files = new Map([...soak.files].filter(([path]) => isAimedAt(path) && path !== probe?.[0]));
      await soak.apply(randomEdit(random, files, serial));
      if (serial % ROUND === 0 || serial === EDITS) soak.check();
    }
    t.diagnostic(JSON.stringify({ ...soak.counts, silentBreaks: soak.breaks.length }));
    assert.equal(soak.breaks.length, 0, soak.breaks.join("\n"));
    assert.ok(soak.counts.made - soak.counts.warned > EDITS / 8, "too few edits were quiet to show anything");
  });
}
