// The part of a code search that needs no judge: shortlist, widen, add callers, run the tests.

import type { ExaminedUnit, ScopeInput, Shortlist, TestInput, UnitRef } from "../../../wasm/bindings.js";
import { TimeSlicer } from "../../base/scheduling.js";
import { lineRange, plural } from "../../base/text.js";
import type { Wasm } from "../../engine/engine.js";
import { isRefusal } from "../../engine/modules.js";
import type { ProjectView } from "../project/mirror.js";
import { causeOf } from "../project/walk.js";
import type { Session } from "../session.js";
import { type Candidate, type CodeSearchInput, type Condition, decide, type Evidence } from "./candidate.js";
import { fuse } from "./embeddings/fusion.js";
import type { Comparison } from "./embeddings/service.js";
import type { SearchEmbeddings } from "./embeddings/types.js";
import { runIndexed } from "./indexer.js";
import type { Verdict } from "./judge/types.js";
import { describeSkip } from "./scope.js";

const MAX_CANDIDATES = 10_000;
const MAX_CALLEES = 200;
/** All that a search examines goes into its archive. */
const MAX_SOURCE_CHARACTERS = 16_000_000;

export interface Plan extends CodeSearchInput {
  scope: ScopeInput;
  conditions: Condition[];
  limit: number;
  max_files: number;
}

export interface Findings {
  /** Best first, with those that the tests excluded. */
  candidates: Candidate[];
  /** How many candidates of the shortlist were not examined. */
  unexamined: number;
  searched: number;
  looseHits: number;
  issues: string[];
  embeddings: SearchEmbeddings | undefined;
}

interface Entry extends UnitRef {
  callees?: UnitRef[];
}

function keyOf({ path, unit }: UnitRef): string {
  return `${unit}:${path}`;
}

export function testsOf(conditions: Condition[]): (TestInput & { id: string })[] {
  return conditions.flatMap(({ id, test, value, inside }) => (test ? [{ id, test, value, inside }] : []));
}

function candidateOf(path: string, version: string, unit: ExaminedUnit, conditions: Condition[]): Candidate {
  const { findings, is_damaged, ...found } = unit;
  const verdicts = new Map<string, Verdict>(conditions.map(({ id }) => [id, "unknown"]));
  const evidence = testsOf(conditions).flatMap(({ id }, index): Evidence[] => {
    const lines = findings[index] ?? [];
    verdicts.set(id, lines.length > 0 ? "supported" : is_damaged ? "unknown" : "contradicted");
    if (lines.length > 0) return lines.map((line) => ({ condition: id, ...line }));
    const none = `not found in lines ${lineRange(unit.start_line, unit.end_line)}`;
    return [{ condition: id, line: unit.start_line, text: is_damaged ? `${none}, which have a syntax error` : none }];
  });
  const answers = Object.fromEntries(verdicts);
  const source_id = `${path}:${unit.address}:${unit.start_line}`;
  return { source_id, path, ...found, decision: decide(conditions, answers), answers, evidence, file_version: version };
}

export class Shortlister {
  readonly #issues: string[] = [];
  readonly #examined = new Map<string, Candidate>();
  readonly #waiting = new Map<string, number[]>();

  constructor(
    readonly session: Session,
    readonly view: ProjectView,
    readonly plan: Plan,
    readonly compare: Comparison | undefined,
  ) {}

  /** Examines candidates, best first, until `wanted` have passed the tests. */
  async find(wanted: number): Promise<Findings> {
    const { conditions, expand_callers } = this.plan;
    const most = conditions.length > 0 || expand_callers ? MAX_CANDIDATES : Math.min(wanted, MAX_CANDIDATES);
    const { list, embeddings } = await this.#rank(most);
    this.#issues.push(...list.skipped.map(describeSkip));
    if (list.searched === 0) this.#issues.push("no source file is in scope; search_text searches other files");
    if (list.files_left_out > 0) {
      this.#issues.push(`max_files left out ${plural(list.files_left_out, "file")} with candidates; raise it`);
    }
    const entries: Entry[] = expand_callers ? await this.#withCallers(list.units) : list.units;
    for (const { path, unit } of entries) this.#waiting.get(path)?.push(unit) ?? this.#waiting.set(path, [unit]);

    const candidates: Candidate[] = [];
    const slicer = new TimeSlicer(this.view.signal);
    let [done, passed, characters] = [0, 0, 0];
    for (const entry of entries) {
      if (passed >= wanted || characters > MAX_SOURCE_CHARACTERS) break;
      const candidate = await this.#examine(entry);
      done++;
      await slicer.yieldIfDue();
      if (!candidate) continue;
      for (const callee of entry.callees ?? []) {
        const id = (await this.#examine(callee))?.source_id;
        if (id) candidate.caller_of = [...(candidate.caller_of ?? []), id];
      }
      candidates.push(candidate);
      passed += Number(candidate.decision !== "excluded");
      characters += candidate.source.length;
    }
    const unexamined = entries.length - done + list.units_left_out;
    const { searched, loose_hits: looseHits } = list;
    return { candidates, unexamined, searched, looseHits, issues: this.#issues, embeddings };
  }

  async #rank(most: number): Promise<{ list: Shortlist; embeddings?: SearchEmbeddings }> {
    const { scope, query, max_files } = this.plan;
    const pattern = this.plan.pattern ? { source: this.plan.pattern, literal: false, ignore_case: false } : undefined;
    // Embeddings may lift a unit from far down.
    const max_units = this.compare ? MAX_CANDIDATES : most;
    const lexical = await this.#run((wasm) => wasm.shortlist({ scope, pattern, query, max_files, max_units }));
    if (!this.compare) return { list: lexical };
    const { status, near } = await this.compare(this.view, lexical);
    const list = status.used ? fuse(lexical, near, this.plan) : lexical;
    const units_left_out = list.units_left_out + list.units.splice(most).length;
    return { list: { ...list, units_left_out }, embeddings: status };
  }

  #run<T>(work: (wasm: Wasm) => T): Promise<T> {
    return runIndexed(this.session, this.view, { scope: this.plan.scope, paths: [] }, work);
  }

  /** A query matches a little of much, so only its best hits have their callers added. */
  async #withCallers(hits: UnitRef[]): Promise<Entry[]> {
    const { scope, pattern, limit, max_files } = this.plan;
    const callees = hits.slice(0, Math.min(MAX_CALLEES, pattern ? hits.length : Math.ceil(limit / 4)));
    const { callers, files_left_out } = await this.#run((wasm) => wasm.find_callers({ scope, callees, max_files }));
    if (files_left_out > 0) this.#issues.push(`max_files left out ${plural(files_left_out, "file")} of callers`);
    if (pattern && callees.length < hits.length) {
      this.#issues.push(`callers were sought only for the first ${MAX_CALLEES} hits; narrow the search`);
    }
    const entries = new Map<string, Entry>(callees.map((hit) => [keyOf(hit), hit]));
    for (const { at, calls } of callers) {
      entries.set(keyOf(at), { ...at, callees: calls.flatMap((index) => callees[index] ?? []) });
    }
    return [...entries.values(), ...hits.filter((hit) => !entries.has(keyOf(hit)))];
  }

  /** A file is parsed once, for all its candidates. */
  async #examine(at: UnitRef): Promise<Candidate | undefined> {
    const { path } = at;
    const units = this.#waiting.get(path);
    if (units) {
      this.#waiting.delete(path);
      const { conditions } = this.plan;
      const request = { path, units, tests: testsOf(conditions) };
      try {
        const found = await runIndexed(this.session, this.view, { paths: [path] }, (it) => it.examine_units(request));
        for (const [index, unit] of found.units.entries()) {
          this.#examined.set(
            keyOf({ path, unit: units[index] ?? 0 }),
            candidateOf(path, found.version, unit, conditions),
          );
        }
      } catch (error) {
        if (!isRefusal(error)) throw error;
        this.#issues.push(describeSkip({ path, reason: causeOf(error) }));
      }
    }
    return this.#examined.get(keyOf(at));
  }
}
