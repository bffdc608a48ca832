// Reads the command line, and the text that it points to.
import { createReadStream } from "node:fs";
import { addAbortSignal } from "node:stream";
import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { messageOf, ToolError, throwIfCancelled } from "../../base/errors.js";
import { unknownName } from "../../base/input.js";
import type { WorkspaceOptions } from "../../services/options.js";

export interface Flag {
  type: "string" | "boolean";
  short?: string;
  multiple?: boolean;
  /** What stands for its value in the help. */
  value?: string;
  help: string;
}

export type Flags = Record<string, Flag>;

export interface Arguments {
  words: string[];
  values: Record<string, string | boolean | (string | boolean)[] | undefined>;
}

/** No flag takes the key, since any user can read a command line. */
export const EMBEDDER_FLAGS: Flags = {
  "embedder-model": { type: "string", value: "model", help: "Search by meaning too, with a hub name or a folder" },
  "embedder-url": { type: "string", value: "url", help: "Send the code to this OpenAI-compatible endpoint for that" },
  "no-embedder": { type: "boolean", help: "Use no embedder, whatever SYMGRAFT_EMBEDDER_* say" },
};

export const COMMON_FLAGS: Flags = {
  root: { type: "string", value: "dir", help: "The project's folder, which paths are relative to (default: .)" },
  "cache-dir": { type: "string", value: "dir", help: "Where the index, searches and the history are kept" },
  resume: { type: "string", value: "name", help: "Go on with the work of this name, and guard what it has read" },
  flush: { type: "boolean", help: "Make each edit reach the disk before it is reported" },
  "no-language-servers": { type: "boolean", help: "Start no language server" },
  "language-server": {
    type: "string",
    multiple: true,
    value: "id=command",
    help: "Set a language's server, as in ruby='solargraph stdio'; may be repeated",
  },
  "language-server-timeout": { type: "string", value: "seconds", help: "How long a call waits for them (default: 45)" },
  ...EMBEDDER_FLAGS,
  json: { type: "boolean", help: "Print the whole result as JSON" },
  help: { type: "boolean", short: "h", help: "Show this help" },
  version: { type: "boolean", short: "v", help: "Show the version" },
};

export function usageError(message: string): ToolError {
  return new ToolError("invalid_input", message);
}

/** Passes over flags that it does not know, to find the command before its own flags are known. */
export function skim(args: string[]): Arguments {
  const { values, positionals } = parseArgs({ args, options: COMMON_FLAGS, strict: false });
  return { words: positionals, values };
}

/** Node's strict mode would refuse a value that begins with a dash, such as `--index -1`, so the checks are here. */
export function parse(args: string[], flags: Flags, advice = ""): Arguments {
  const options = { ...flags, ...COMMON_FLAGS };
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const names = Object.keys(options).map((name) => `--${name}`);
  const seen = new Set<string>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    const flag = Object.hasOwn(options, name) ? options[name] : undefined;
    if (!flag) throw usageError(unknownName("option", rawName, names).message + advice);
    if (flag.type === "boolean") {
      if (value !== undefined) throw usageError(`${rawName} takes no value. Give it alone, or leave it out.`);
      continue;
    }
    // `--code --dry-run` is a forgotten value, and must not become an edit.
    if (value === undefined || (!inlineValue && names.includes(value))) throw usageError(`${rawName} needs a value.`);
    if (seen.has(name) && !flag.multiple) throw usageError(`${rawName} is given twice. Give it once.`);
    seen.add(name);
  }
  return { words: positionals, values };
}

export function languageServerOptions({ values }: Arguments): WorkspaceOptions {
  const settings = [values["language-server"] ?? []].flat().map((given) => {
    const [, id, command] = /^([\w+#-]+)=\s*(\S.*)$/.exec(String(given).trim()) ?? [];
    if (!id || !command) throw usageError("--language-server takes a language and a command, as in go=gopls.");
    return [id, { command: command.split(/\s+/) }];
  });
  const seconds = values["language-server-timeout"];
  if (seconds !== undefined && !(Number(seconds) > 0))
    throw usageError("--language-server-timeout takes a number of seconds.");
  return {
    languageServers: values["no-language-servers"] ? false : Object.fromEntries(settings),
    languageServerTimeoutMs: seconds === undefined ? undefined : Number(seconds) * 1000,
  };
}

export function embedderOption({ values }: Arguments): WorkspaceOptions["embedder"] {
  if (values["no-embedder"]) return false;
  const [url, model] = [values["embedder-url"]?.toString(), values["embedder-model"]?.toString()];
  return url || model ? { url, model } : undefined;
}

/** PowerShell and Notepad write UTF-16 or a BOM. */
function decode(bytes: Buffer, source: string): string {
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new ToolError("unsupported_encoding", `${source} is not valid ${encoding}. Save it as UTF-8.`);
  }
}

/** The text of a file outside the workspace, or for `-` of standard input. */
export async function readText(file: string, signal: AbortSignal): Promise<string> {
  const source = file === "-" ? "Standard input" : file;
  if (file === "-" && process.stdin.isTTY) console.error("Reading standard input; end it with Ctrl-D.");
  const stream = file === "-" ? process.stdin : createReadStream(file);
  const bytes = await buffer(addAbortSignal(signal, stream)).catch((error: NodeJS.ErrnoException) => {
    throwIfCancelled(signal);
    const code = error.code === "ENOENT" ? "not_found" : "io_error";
    throw new ToolError(code, `${source} cannot be read (${messageOf(error)}). Check the path.`);
  });
  return decode(bytes, source);
}
