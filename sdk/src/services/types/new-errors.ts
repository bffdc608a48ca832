// `check_types`: the errors that one edit causes, in any file.
import { ToolError } from "../../base/errors.js";
import type { FileChange } from "../../hosts/host.js";
import { affectedBy } from "./affected.js";
import { type Diagnostic, decode, diagnose, type Findings, type Unchecked } from "./diagnostics.js";
import { describeFindings } from "./report.js";
import { LanguageServers, type TimeLimit } from "./servers.js";

export interface TypeCheckData {
  /** With `check_types`: the errors that the edit causes, at the lines that they have after it. */
  new_errors?: Diagnostic[];
  /** With `check_types`: the files for which that is not known. */
  unchecked?: Unchecked[];
}

type Located = Diagnostic & { source: string };

/** An old error is known again by all that it has, or else in a renamed symbol, or else on a changed line. */
const LIKENESSES: (keyof Located)[][] = [["address", "source"], ["source"], ["address"]];

/** Each old error accounts for one. */
function withoutOld(before: Located[], after: Located[]): Located[] {
  let [old, fresh] = [before, after];
  for (const fields of LIKENESSES) {
    const keyOf = (it: Located): string => JSON.stringify([it.code, it.message, ...fields.map((field) => it[field])]);
    const spare = new Map<string, Located[]>();
    for (const it of old) spare.get(keyOf(it))?.push(it) ?? spare.set(keyOf(it), [it]);
    fresh = fresh.filter((it) => !spare.get(keyOf(it))?.pop());
    old = [...spare.values()].flat();
  }
  return fresh;
}

function errorsIn({ byFile }: Findings, path: string): Located[] {
  return byFile.get(path)?.filter(({ severity }) => severity === "error") ?? [];
}

export class TypeCheck {
  readonly #before = new Map<string, string | null>();
  readonly #after = new Map<string, string | null>();
  #paths: string[] = [];
  #early: Findings | undefined;

  constructor(
    readonly limit: TimeLimit,
    readonly isDryRun: boolean,
  ) {}

  /** Call it before the commit, while the importers of a file that goes can still be found. */
  async prepare(changes: readonly FileChange[]): Promise<void> {
    const { context } = this.limit;
    const textOf = (path: string, bytes: Uint8Array | null) => decode(context.session, path, bytes).catch(() => "");
    const texts = new Map<string, (string | null)[]>();
    this.#before.clear();
    this.#after.clear();
    for (const { path, before, after } of changes) {
      const [old, now] = [await textOf(path, before), await textOf(path, after)];
      this.#before.set(path, old);
      this.#after.set(path, now);
      texts.set(path, [old, now]);
    }
    this.#paths = changes.length > 0 ? await affectedBy(context, texts) : [];
    if (this.#paths.length === 0) this.#paths = [...texts.keys()];
    // A server that sees only what is written must be asked now.
    const isEarly = !this.isDryRun && this.#paths.some((path) => this.#draftsOf(path) === "none");
    this.#early = isEarly ? await diagnose(this.limit, this.#paths, this.#before, false) : undefined;
  }

  async finish(): Promise<Required<TypeCheckData> & { text: string }> {
    const { errors, findings } = await this.#compare().catch((error: unknown) => {
      // The edit is made, and the caller must hear that.
      if (this.isDryRun || !(error instanceof ToolError)) throw error;
      const unchecked = this.#paths.map((path) => ({ path, reason: `${error.code}; call get_diagnostics` }));
      return { errors: [], findings: { byFile: new Map(), unchecked, servers: new Set<string>() } };
    });
    const new_errors = errors.map(({ source: _source, ...error }) => error);
    const text = describeFindings(new_errors, findings, "new type error", "get_diagnostics has all");
    return { text, new_errors, unchecked: findings.unchecked };
  }

  #draftsOf(path: string): string | undefined {
    const server = this.limit.context.session.service(LanguageServers).find(path, this.isDryRun);
    return typeof server === "string" ? undefined : server.drafts;
  }

  /** Most edits leave no error, and then the files as they were need no check. */
  async #compare(): Promise<{ errors: Located[]; findings: Findings }> {
    const findings = await diagnose(this.limit, this.#paths, this.#after, this.isDryRun);
    const gone = [...this.#after].filter(([, text]) => text === null).map(([path]) => path);
    const reason = "a dry run cannot hide a file from this server, so its importers were checked as if it were empty";
    for (const path of gone)
      if (this.isDryRun && this.#draftsOf(path) === "texts") findings.unchecked.push({ path, reason });
    const faulty = this.#paths.filter((path) => errorsIn(findings, path).length > 0);
    if (faulty.length === 0) return { errors: [], findings };
    const old = this.#early ?? (await diagnose(this.limit, [...faulty, ...gone], this.#before, true));
    const errors = faulty.flatMap((path) => {
      const isNewFile = this.#before.get(path) === null;
      if (isNewFile || old.byFile.has(path)) {
        const before = (isNewFile ? gone : [path]).flatMap((it) => errorsIn(old, it));
        return withoutOld(before, errorsIn(findings, path));
      }
      const cause = old.unchecked.find((it) => it.path === path)?.reason;
      findings.byFile.delete(path);
      findings.unchecked.push({ path, reason: `it has errors that may be old, which get_diagnostics shows; ${cause}` });
      return [];
    });
    return { errors, findings };
  }
}
