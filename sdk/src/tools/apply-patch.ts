import type { PatchPaths, TextEdit } from "../../wasm/bindings.js";
import { ToolError } from "../base/errors.js";
import { relativePath } from "../hosts/paths.js";
import { commitEdit, type EditData } from "../services/changes/commit.js";
import { factsOf } from "../services/changes/facts.js";
import type { Move } from "../services/changes/planned-changes.js";
import { asSpelled, ensureNoLink } from "../services/changes/whole-files.js";
import { ProjectLock } from "../services/project/lock.js";
import type { Session } from "../services/session.js";
import type { Tool } from "./tool.js";

const MAX_PARTS = 1000;

export interface ApplyPatchInput {
  /** A unified diff, or the `*** Begin Patch` form. */
  patch?: string;
  /** Applied in order. Each `old` must be in its file once, unless `replace_all`; an empty one makes a new file. */
  edits?: { path: string; old?: string; new: string; replace_all?: boolean }[];
  dry_run?: boolean;
  /** Adds `new_errors` and `unchecked` to the result. The edit is made all the same. */
  check_types?: boolean;
  expected_versions?: { path: string; version: string }[];
  allow_syntax_errors?: boolean;
}

/** A part may create or move to a name that another part frees, in other capitals. */
function withFreedNames(session: Session, named: PatchPaths[], resolved: PatchPaths[]): PatchPaths[] {
  const freed = new Set(resolved.filter(({ from, to }) => from !== to).map(({ from }) => from));
  return resolved.map(({ from, to }, index) => {
    const given = named[index]?.to;
    return { from, to: given && to && to !== from && freed.has(to) ? asSpelled(session, given, to) : to };
  });
}

async function isListed(session: Session, path: string): Promise<boolean> {
  const real = await session.resolve(path);
  const nameStart = real.lastIndexOf("/") + 1;
  const entries = await session.host.list(await session.resolve(real.slice(0, nameStart)));
  return entries?.some((entry) => entry.name === real.slice(nameStart)) ?? false;
}

/** To git a path's first folder is a prefix, whatever its name. Here it is one if the file is only found without it. */
async function withoutPrefix(session: Session, part: PatchPaths, made: ReadonlySet<string>): Promise<PatchPaths> {
  const { from, to, unprefixed } = part;
  if (from === undefined || unprefixed === undefined || made.has(from) || (await isListed(session, from))) return part;
  return (await isListed(session, unprefixed)) ? { from: unprefixed, to: to && unprefixed } : part;
}

async function resolvePart(session: Session, given: PatchPaths): Promise<PatchPaths> {
  const resolve = (path: string | undefined) => (path === undefined ? undefined : session.resolveForWriting(path));
  const [from, to] = [await resolve(given.from), await resolve(given.to)];
  if (given.from === undefined || from === undefined || given.from === given.to) return { from, to };
  await ensureNoLink(session, given.from, from);
  const plain = (path: string): string => relativePath(path, session.host.roots);
  if (from === to && given.to !== undefined && plain(given.from) !== plain(given.to)) {
    const respelled = asSpelled(session, given.to, from);
    if (respelled !== from) return { from, to: respelled };
    throw new ToolError("already_exists", `${given.to} is another name of this file. Rename it with run_command.`, {
      path: from,
    });
  }
  return { from, to };
}

async function resolveEach<Item, Resolved>(
  items: readonly Item[],
  resolve: (item: Item) => Promise<Resolved>,
): Promise<Resolved[]> {
  if (items.length > MAX_PARTS) {
    throw new ToolError(
      "limit_exceeded",
      `The call has ${items.length} files or edits, and the limit is 1,000. Split it.`,
    );
  }
  const resolved: Resolved[] = [];
  try {
    for (const item of items) resolved.push(await resolve(item));
  } catch (error) {
    if (error instanceof ToolError) error.details.operation_index = resolved.length;
    throw error;
  }
  return resolved;
}

export const applyPatch: Tool<ApplyPatchInput, EditData> = {
  description:
    "Change, add, delete or move any text files: all or nothing, and broken syntax is refused. Give `patch` (a unified diff, or *** Begin Patch; context places a hunk, numbers are hints) or `edits` (`old` must occur once unless replace_all; empty makes a file). For whole symbols prefer ast_edit.",
  readOnly: false,
  inputSchema: {
    type: "object",
    properties: {
      patch: { type: "string" },
      edits: {
        type: "array",
        items: {
          type: "object",
          properties: {
            path: { type: "string" },
            old: { type: "string" },
            new: { type: "string" },
            replace_all: { type: "boolean" },
          },
          required: ["path", "new"],
        },
      },
      dry_run: { type: "boolean" },
      check_types: { type: "boolean" },
      expected_versions: {
        type: "array",
        items: {
          type: "object",
          properties: { path: { type: "string" }, version: { type: "string" } },
          required: ["path", "version"],
        },
      },
      allow_syntax_errors: { type: "boolean" },
    },
  },

  async run(input, context) {
    const { session } = context;
    const patch = input.patch?.trim() ? input.patch : undefined;
    if (Boolean(patch) === Boolean(input.edits?.length)) {
      const cause = patch ? "Both `patch` and `edits` are given" : "There is nothing to do";
      throw new ToolError("invalid_input", `${cause}. Give either \`patch\` or \`edits\`.`);
    }
    const lock = new ProjectLock(context);
    const edit = commitEdit(context, async () => {
      const written = patch ? await session.engine.run((wasm) => wasm.patch_paths(patch)) : [];
      const made = new Set(written.flatMap(({ from, to }) => (to && to !== from ? [to] : [])));
      const named = await resolveEach(written, (part) => withoutPrefix(session, part, made));
      const paths = withFreedNames(session, named, await resolveEach(named, (part) => resolvePart(session, part)));
      const edits = await resolveEach(
        input.edits ?? [],
        async (edit): Promise<TextEdit> => ({ old: "", ...edit, path: await session.resolveForWriting(edit.path) }),
      );
      const expected_versions = await Promise.all(
        (input.expected_versions ?? []).map(async (file) => ({ ...file, path: await session.resolve(file.path) })),
      );
      const touched = [
        ...paths.flatMap(({ from, to }) => [from ?? [], to ?? []].flat()),
        ...edits.map((it) => it.path),
      ];
      const request = {
        patch,
        paths,
        edits,
        expected_versions,
        facts: await factsOf(session, touched),
        allow_syntax_errors: input.allow_syntax_errors ?? false,
        has_modes: session.host.modeOf !== undefined,
      };
      return {
        paths: [...touched, ...expected_versions.map((file) => file.path)],
        moves: paths.flatMap(({ from, to }): Move[] => (from && to && from !== to ? [[from, to]] : [])),
        tellsVersions: expected_versions.length > 0,
        dryRun: input.dry_run ?? false,
        checksTypes: input.check_types,
        plan: (wasm, files) =>
          (lock.isHeldBy(wasm) ? wasm.plan_patch_in_project : wasm.plan_patch)({ ...request, files }),
        recover: (error, files) => lock.recover(error, files),
        planned: () => lock.release(),
      };
    });
    return edit.finally(() => lock.release());
  },
};
