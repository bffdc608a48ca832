import { LANGUAGES } from "../../wasm/tables.js";

export function languageOf(path: string): (typeof LANGUAGES)[number] | undefined {
  const lowered = path.toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.some((extension) => lowered.endsWith(`.${extension}`)));
}

const names = [...new Set(LANGUAGES.map(({ name }) => name))];

/** For a sentence: "A, B or C". */
export const ANY_LANGUAGE = `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
