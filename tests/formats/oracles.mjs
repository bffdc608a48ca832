// Other parsers' readings of each format. `read` throws on an invalid text.
import jsonc from "jsonc-parser";
import MarkdownIt from "markdown-it";
import postcss from "postcss";
import { parse as parseToml } from "smol-toml";
import YAML from "yaml";

function readJson(text) {
  const errors = [];
  const value = jsonc.parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new Error("invalid JSON");
  return value;
}

const plain = (value) => JSON.parse(JSON.stringify(value ?? null));

/** Each key's path and value, at any depth. */
export function keysOf(value, path = []) {
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, child]) => [
    { path: [...path, key], value: child },
    ...keysOf(child, [...path, key]),
  ]);
}

export const KEYED = {
  JSON: { files: /\.json$/, read: (text) => plain(readJson(text)) },
  YAML: { files: /\.ya?ml$/, read: (text) => plain(YAML.parse(text, { logLevel: "error" })) },
  TOML: { files: /\.toml$/, read: (text) => plain(parseToml(text)) },
};

/** The first line of each heading or rule. */
export const SECTIONED = {
  Markdown: {
    files: /\.md$/,
    read(text) {
      const body = text.replace(/^---\r?\n\S.*?\n---(?=\r?\n)/s, (matter) => matter.replace(/[^\n]/g, ""));
      const tokens = new MarkdownIt({ html: true }).parse(body, {});
      return tokens.filter(({ type, level }) => type === "heading_open" && level === 0).map(({ map }) => map[0] + 1);
    },
  },
  CSS: {
    files: /\.css$/,
    read(text) {
      const lines = [];
      postcss
        .parse(text, { map: { prev: false } })
        .walk((node) => void (node.nodes && lines.push(node.source.start.line)));
      return lines;
    },
  },
};
