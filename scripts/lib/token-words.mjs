// Writes the table by which repo_map estimates tokens: common words, and the forms in which each is
// one token in both cl100k_base and o200k_base. It is derived from gpt-tokenizer, so it is not committed.
import { writeFileSync } from "node:fs";
import cl100k from "gpt-tokenizer/bpeRanks/cl100k_base";
import o200k from "gpt-tokenizer/bpeRanks/o200k_base";

const PREFIXES = ["", " ", "_", ".", "/", "("];

const newer = new Set(o200k);
const shared = new Set(cl100k.filter((token) => typeof token === "string" && newer.has(token)));
const spellings = (word) => [word, word[0].toUpperCase() + word.slice(1), word.toUpperCase()];
const words = [...shared].filter((token) => /^[A-Za-z]{2,}$/.test(token)).map((token) => token.toLowerCase());

const byMask = new Map();
for (const word of [...new Set(words)].filter((word) => shared.has(` ${word}`)).sort()) {
  const forms = PREFIXES.flatMap((prefix) => spellings(word).map((spelling) => prefix + spelling));
  const mask = forms.reduce((bits, form, bit) => bits | (Number(shared.has(form)) << bit), 0);
  byMask.set(mask, [...(byMask.get(mask) ?? []), word]);
}
const lines = [...byMask].sort(([a], [b]) => a - b).map(([mask, all]) => `${mask.toString(16)} ${all.join(" ")}\n`);
writeFileSync(new URL("../../crate/ide/src/search/map/words.txt", import.meta.url), lines.join(""));
