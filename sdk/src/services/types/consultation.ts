// Answers the engine's questions in one call: what the names mean that syntax cannot decide.
import type { Answer, Meaning, Question, ServerEdit, ServerPlace } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import { QuestionAsked } from "../../engine/engine.js";
import type { ServerQueries } from "../../hosts/language-server-host.js";
import type { CallContext } from "../session.js";
import { LanguageServers, TimeLimit } from "./servers.js";

const DEPENDENCY = /(^|\/)(node_modules|site-packages|vendor)\//;

export interface Answered {
  /** The language server that decided what syntax could not, or `syntax`. */
  answered_by?: string;
}

const isForeign = (path: string): boolean => path.startsWith("../") || DEPENDENCY.test(path);

/** A quoted name is given with its quote by one request, and without it by another. */
class Places {
  readonly #keys: Set<string>;

  constructor(places: ServerPlace[]) {
    this.#keys = new Set(places.map(({ path, line, character }) => `${line} ${character} ${path}`));
  }

  has = ({ path, line, character }: ServerPlace): boolean =>
    [0, -1, 1].some((shift) => this.#keys.has(`${line} ${character + shift} ${path}`));
}

function meaningOf(
  doubt: ServerPlace,
  definitions: ServerPlace[],
  ours: Places,
  isBuilt: (path: string) => boolean,
): Meaning {
  const itself = new Places([doubt]);
  const others = definitions.filter((place) => !ours.has(place) && !itself.has(place));
  if (ours.has(doubt) || definitions.some(ours.has)) return others.length > 0 ? "shared" : "subject";
  // What a build wrote may be a copy of the subject.
  return others.length === 0 || others.some(({ path }) => isBuilt(path)) ? "unknown" : "other";
}

function ensureInside(edits: ServerEdit[], server: string, shown: Set<string>): void {
  const path = edits.map(({ start }) => start.path).find((it) => it.startsWith("../") || !shown.has(it));
  if (path === undefined) return;
  const reach = `${server} would also change ${shorten(path, 200)}`;
  const remedy = "Nothing was changed. Keep the name, or use replace_all.";
  if (path.startsWith("../")) throw new ToolError("outside_workspace", `${reach}, outside the workspace. ${remedy}`);
  if (isForeign(path)) throw new ToolError("protected_path", `${reach}, which is a dependency's. ${remedy}`);
  throw new ToolError("stale", `${reach}, which is ignored or does not have the name. ${remedy}`);
}

export class Consultation {
  readonly limit: TimeLimit;
  readonly #servers: LanguageServers;
  readonly #answers: Answer[] = [];
  readonly #names = new Set<string>();
  readonly #failures = new Set<string>();
  #hasServer = false;

  constructor(
    readonly context: CallContext,
    readonly isEdit: boolean,
  ) {
    this.limit = new TimeLimit(context);
    this.#servers = context.session.service(LanguageServers);
  }

  /** Looks for the servers of the files that the call is about, and starts none. */
  concerns(paths: Iterable<string>): void {
    for (const path of new Set(paths)) {
      const server = this.#servers.find(path);
      if (typeof server !== "string") this.#hasServer = true;
      else if (this.context.session.host.languageServers) this.#failures.add(server);
    }
  }

  /** For the engine, which without them asks nothing. */
  get answers(): Answer[] | undefined {
    return this.#hasServer ? this.#answers : undefined;
  }

  /** Answers the question if the error is one, and says whether it was. */
  async recover(error: unknown): Promise<boolean> {
    if (!(error instanceof QuestionAsked)) return false;
    this.#answers.push(await this.#answer(error.question));
    return true;
  }

  get data(): Required<Answered> {
    return { answered_by: [...this.#names].join(", ") || "syntax" };
  }

  /** For the result's text: who answered and, if something is left, why nobody did. */
  describe(isLeftOpen: boolean): string {
    const failures = isLeftOpen ? [...this.#failures].slice(0, 2) : [];
    const answered = this.#names.size > 0 ? [`Types by ${this.data.answered_by}.`] : [];
    return [...answered, ...failures.map((cause) => `Not decided by types: ${cause}.`)].join("\n");
  }

  /** A refusal for want of a server says why none answered. */
  explain(error: unknown): never {
    const [cause] = this.#failures;
    const isForWant = error instanceof ToolError && error.message.includes("found by name alone");
    if (!isForWant || cause === undefined) throw error;
    if (/conflict|shadow|already/i.test(cause)) throw new ToolError("conflict", `${cause}.`, error.details);
    throw new ToolError(
      error.code,
      `${error.message} A language server would decide them, but ${cause}.`,
      error.details,
    );
  }

  async #answer(question: Question): Promise<Answer> {
    const answer: Answer = { key: question.key, uses: [], edits: [] };
    const texts = new Map(question.texts.map(({ path, text }) => [path, text ?? null]));
    const server = this.#servers.find(question.subject.path);
    if (typeof server === "string") {
      this.#failures.add(server);
      return answer;
    }
    const failure = await this.#servers.consult(this.limit, server, texts, (queries, stamps) =>
      this.#ask(question, answer, server.name, queries, stamps),
    );
    if (failure) this.#failures.add(failure);
    if (answer.meanings) this.#names.add(server.name);
    // What comes after the time is up is left out.
    return structuredClone(answer);
  }

  async #ask(
    question: Question,
    answer: Answer,
    name: string,
    queries: ServerQueries,
    stamps: ReadonlyMap<string, string>,
  ) {
    const { subject, new_name: newName, known, doubts } = question;
    const shown = new Set(question.texts.map(({ path }) => path));
    const edits = newName === undefined ? [] : await queries.rename(subject, newName);
    ensureInside(edits, name, shown);
    const uses = newName === undefined ? await queries.references(subject) : edits.map(({ start }) => start);
    if (uses.length === 0) throw new Error("it does not know the symbol; its file may be left out of the project");
    const tie = uses.find(({ path }) => isForeign(path) && !stamps.has(path));
    if (tie && this.isEdit) throw new Error(`it ties the symbol to ${tie.path}, which is not the project's to change`);
    answer.edits = edits;
    answer.uses = uses.filter(({ path }) => shown.has(path));
    const meanings = doubts.map((): Meaning => "unknown");
    answer.meanings = meanings;
    const ours = new Places([subject, ...known, ...answer.uses]);
    const isBuilt = (path: string): boolean => !stamps.has(path) && !shown.has(path) && !isForeign(path);
    for (const [done, doubt] of doubts.entries()) {
      this.context.onProgress?.({ message: `Asking ${name}`, done, total: doubts.length });
      if (newName !== undefined && ours.has(doubt)) meanings[done] = "subject";
      else meanings[done] = meaningOf(doubt, await queries.definitions(doubt).catch(orNothing), ours, isBuilt);
    }
    for (const rival of meanings.includes("subject") ? question.rivals.filter((it) => !ours.has(it)) : []) {
      const theirs = new Places(await queries.references(rival).catch(orNothing));
      for (const [index, doubt] of doubts.entries()) {
        if (meanings[index] === "subject" && theirs.has(doubt)) meanings[index] = "shared";
      }
    }
  }
}

/** A server refuses to look in a file that is left out of the build. That says nothing of the other places. */
function orNothing(error: unknown): ServerPlace[] {
  if (typeof (error as { code?: unknown }).code === "number" && !(error instanceof DOMException)) return [];
  throw error;
}
