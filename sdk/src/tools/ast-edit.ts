import type { EngineOperation, SymbolKind } from "../../wasm/bindings.js";
import { ACTIONS, type ActionName, SYMBOL_KINDS } from "../../wasm/tables.js";
import { ToolError } from "../base/errors.js";
import { readInput } from "../base/input.js";
import type { SchemaOf } from "../base/schema.js";
import { ANY_LANGUAGE } from "../engine/languages.js";
import { commitEdit, type EditData } from "../services/changes/commit.js";
import { factsOf } from "../services/changes/facts.js";
import { OperationPaths } from "../services/changes/operation-paths.js";
import type { Move } from "../services/changes/planned-changes.js";
import { acceptShown, withRetry } from "../services/changes/shown-code.js";
import { ProjectLock } from "../services/project/lock.js";
import type { CallContext, Session } from "../services/session.js";
import { isFolder } from "../services/symbols/locate.js";
import { Consultation } from "../services/types/consultation.js";
import type { Tool } from "./tool.js";

const MAX_OPERATIONS = 1000;
const SWEEPING_ACTIONS = ["fix_unused", "organize_imports"];
const ASKING_ACTIONS = ["rename_global", "change_signature", "safe_delete"];

export interface Operation {
  /** In a batch, the call's `path` by default. With a `name` it may be a folder, or be left out. */
  path?: string;
  action: ActionName;
  /** Narrows `name` by kind. */
  target?: SymbolKind;
  /** The symbol's address, or a tail of it that is unique in the file. */
  name?: string;
  value?: string | number | boolean;
  valueEnd?: string;
  newCode?: string;
  index?: number;
}

export interface AstEditInput extends Partial<Operation> {
  /** Applied in order: all of them, or none. */
  operations?: Operation[];
  dry_run?: boolean;
  /** Adds `new_errors` and `unchecked` to the result. The edit is made all the same. */
  check_types?: boolean;
  /** Changes the uses that are only uncertain too, where they can be rewritten. */
  include_uncertain?: boolean;
  /** Refuses the edit unless the file at `path` has this version, or one that begins so. */
  expected_version?: string;
}

const operationSchema: SchemaOf<Operation> = {
  type: "object",
  properties: {
    path: { type: "string" },
    action: { type: "string", enum: ACTIONS },
    target: { type: "string", enum: SYMBOL_KINDS },
    name: { type: "string", description: 'Address: total, Cart.total, describe("cart").it("adds"), pad#2' },
    value: { type: "string" },
    valueEnd: { type: "string" },
    newCode: { type: "string" },
    index: { type: "integer" },
  },
  required: ["action"],
};

/** The same fields without the long lists, which the schema need only hold once. */
const itemSchema: SchemaOf<Operation> = {
  ...operationSchema,
  properties: {
    ...operationSchema.properties,
    action: { type: "string" },
    target: { type: "string" },
    name: { type: "string" },
  },
};

function operationsOf({
  operations,
  path: _path,
  dry_run: _dry,
  check_types: _types,
  include_uncertain: _uncertain,
  expected_version: _version,
  ...single
}: AstEditInput): Partial<Operation>[] {
  if (!operations?.length) {
    if (single.action) return [single];
    throw new ToolError("invalid_input", "There is nothing to do. Give an `action`, or `operations`.");
  }
  if (operations.length > MAX_OPERATIONS) {
    throw new ToolError(
      "limit_exceeded",
      `The call has ${operations.length} operations, and the limit is 1,000. Split it.`,
    );
  }
  const { target, name, ...stray } = single;
  const field = Object.entries(stray).find(([, value]) => value !== "")?.[0];
  if (field)
    throw new ToolError("invalid_input", `\`${field}\` stands beside \`operations\`. Move it into an operation.`);
  return operations.map((operation) => (name && !operation.name ? { target, ...operation, name } : operation));
}

async function resolveOperations(context: CallContext, input: AstEditInput): Promise<OperationPaths> {
  const paths = new OperationPaths(context);
  for (const [index, given] of operationsOf(input).entries()) {
    try {
      const operation = readInput(given, operationSchema) as Omit<EngineOperation, "path">;
      const sharesName = (input.operations?.length ?? 0) > 1 && !input.operations?.[index]?.name && Boolean(input.name);
      await paths.add({ ...operation, sharesName }, given.path || input.path);
    } catch (error) {
      if (error instanceof ToolError) error.details.operation_index = index;
      throw error;
    }
  }
  return paths;
}

/** The file that `expected_version` is about: that of the refusal which gave it, or else the call's only one. */
async function versionedFile(session: Session, written: string | undefined, paths: Set<string>, version: string) {
  for (const path of paths) if (await acceptShown(session, path, version)) return path;
  const given = written ? await session.resolve(written) : undefined;
  if (given !== undefined && !(await isFolder(session, given))) return given;
  const [only, ...others] = paths;
  if (only !== undefined && others.length === 0) return only;
  throw new ToolError("invalid_input", "`expected_version` is for one file. Name that file in `path`.");
}

export const astEdit: Tool<AstEditInput, EditData> = {
  description: [
    `Edit ${ANY_LANGUAGE} by symbol address. Give one operation, or \`operations\` (across files too): all apply or none, and broken syntax is refused. Indentation is fixed for you. \`path\` is optional if one file declares \`name\`.`,
    "newCode is code: set_body (statements, no braces), replace (declaration), insert_before/after, add_statement, add_method/property/member/function/class, add_jsdoc, create_file.",
    "value is a name, type, expression or flag: rename, rename_global, move (destination file), add/remove_parameter, set_return_type, set_type, set_initializer, remove_member, set_async.",
    'Uses follow in: rename_global, move, change_signature (newCode is the new parameter list, matched by name; value is what calls pass for new ones: "tax: 0"), move_file (file or folder; value is the new path). safe_delete and delete_file are refused while in use. INCOMPLETE lists uses that may be left; include_uncertain changes those too.',
    "replace_in_body: value is the old text (valueEnd ends a range), newCode the new; cheapest for a small change.",
    'JSON, YAML, TOML: name is a key path (jobs.build.steps.0); set_value (value in the file\'s syntax; makes missing keys), remove. Markdown, CSS: name is a heading or a ".selector".',
    "Imports: value is the module, newCode the names, name a default import.",
  ].join("\n"),
  readOnly: false,
  inputSchema: {
    type: "object",
    properties: {
      ...operationSchema.properties,
      operations: { type: "array", items: itemSchema },
      dry_run: { type: "boolean", description: "Show the diff only" },
      check_types: { type: "boolean", description: "Report the type errors it causes in any file" },
      include_uncertain: { type: "boolean" },
      expected_version: { type: "string" },
    },
  },

  run(input, context) {
    const { session } = context;
    const lock = new ProjectLock(context);
    const consultation = new Consultation(context, true);
    const edit = commitEdit(context, async () => {
      const { operations, paths, wholeFiles, movedFolders } = await resolveOperations(context, input);
      consultation.concerns(operations.filter(({ action }) => ASKING_ACTIONS.includes(action)).map(({ path }) => path));
      const facts = await factsOf(session, wholeFiles);
      const expected_versions: { path: string; version: string }[] = [];
      if (input.expected_version) {
        const path = await versionedFile(session, input.path, paths, input.expected_version);
        expected_versions.push({ path, version: input.expected_version });
        paths.add(path);
      }
      return {
        paths,
        emptiedFolders: movedFolders,
        swept: operations.filter(({ action }) => SWEEPING_ACTIONS.includes(action)).map(({ path }) => path),
        tellsVersions: expected_versions.length > 0,
        moves: operations.flatMap(({ action, path, value }): Move[] =>
          action === "move_file" && value ? [[path, value]] : [],
        ),
        consultation,
        dryRun: input.dry_run ?? false,
        checksTypes: input.check_types,
        plan(wasm, files) {
          const request = {
            operations,
            files,
            expected_versions,
            facts,
            answers: consultation.answers,
            include_uncertain: input.include_uncertain ?? false,
          };
          return lock.isHeldBy(wasm) ? wasm.plan_edit_in_project(request) : wasm.plan_edit(request);
        },
        recover: async (error, files) => (await consultation.recover(error)) || lock.recover(error, files),
        planned: () => lock.release(),
      };
    });
    return edit
      .finally(() => lock.release())
      .catch(async (error: unknown) => consultation.explain(await withRetry(session, error)));
  },
};
