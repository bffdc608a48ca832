// The files whose types a change can reach.
import { dependentsOf } from "../search/indexer.js";
import type { CallContext } from "../session.js";
import { LanguageServers } from "./servers.js";

const SCRIPTS = /^((java|type)script(react)?|vue|svelte)$/;
/** In these a file sees another only through its imports, or its folder. */
const BY_IMPORTS = /^((java|type)script(react)?|vue|svelte|python|go|c|cpp|shellscript)$/;
/** What each file of a language may depend on, and the graph of imports does not have. */
const CONFIGS: [RegExp, RegExp][] = [
  [/\.json$/, SCRIPTS],
  [/(^|\/)(pyproject\.toml|pyrightconfig\.json|ty\.toml)$/, /^python$/],
  [/(^|\/)go\.(mod|work)$/, /^go$/],
  [/(^|\/)Cargo\.toml$/, /^rust$/],
];

/** A script with no import or export declares globals, and so does `declare global` or `declare module`. */
function declaresGlobals(text: string): boolean {
  return /\bdeclare\s+(global|module)\b/.test(text) || !/^\s*(import|export)\b|\brequire\(|\bexports\b/m.test(text);
}

/** The changed files that are code, then those that depend on them. Each change has its texts before and after. */
export async function affectedBy(
  context: CallContext,
  changes: ReadonlyMap<string, (string | null)[]>,
  areWritten = false,
): Promise<string[]> {
  const { session, signal } = context;
  const servers = session.service(LanguageServers);
  const isCode = (path: string): boolean => servers.languageOf(path) !== undefined;
  const wholeLanguages = new Set<RegExp | string>();
  for (const [path, texts] of changes) {
    const language = servers.languageOf(path);
    for (const [name, languages] of CONFIGS) if (name.test(path)) wholeLanguages.add(languages);
    if (language === undefined) continue;
    if (!BY_IMPORTS.test(language)) wholeLanguages.add(language);
    // No import leads to a file that is already gone.
    else if (areWritten && texts.at(-1) === null) wholeLanguages.add(SCRIPTS.test(language) ? SCRIPTS : language);
    else if (/^(java|type)script/.test(language) && texts.some((text) => text?.trim() && declaresGlobals(text))) {
      wholeLanguages.add(SCRIPTS);
    }
  }
  const isWhole = (path: string): boolean => {
    const language = servers.languageOf(path) ?? "";
    return [...wholeLanguages].some((it) => (typeof it === "string" ? it === language : it.test(language)));
  };
  const rest = wholeLanguages.size > 0 ? (await servers.files("", signal)).map(({ path }) => path).filter(isWhole) : [];
  const dependents = await dependentsOf(session, [...changes.keys()], context);
  return [...new Set([...changes.keys(), ...dependents, ...rest])].filter(isCode);
}
