// Renders docs/actions.md from the examples. Run this file to write the page.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { files } from "./files.mjs";
import { members } from "./members.mjs";
import { signatures } from "./signatures.mjs";
import { symbols } from "./symbols.mjs";

export const PAGE = new URL("../../../docs/actions.md", import.meta.url);

const INTRODUCTION = `# Actions of \`ast_edit\`

Each action, with an example in TypeScript. JavaScript has them all, except those for syntax that only TypeScript has.
[Python](python.md) has its own page, and [refactoring](refactoring.md) covers the actions that work across files.

An operation names its symbol by address in \`name\`. \`target\` narrows that by kind, and may be left out: \`function\`,
\`arrow_function\`, \`method\`, \`constructor\`, \`getter\`, \`setter\`, \`class\`, \`interface\`, \`type\`, \`enum\`, \`namespace\`,
\`variable\`, \`constant\`, \`property\` or \`parameter\` (\`fn.param\`). On a target for which it makes no sense, an action gives
\`unsupported_action\` and names the targets that it takes. An argument that it does not take is
[never dropped](tools.md#arguments-that-an-action-does-not-take).

This page is generated from the tested examples in \`tests/actions/reference\`. To change it, edit those and run
\`node tests/actions/reference/page.mjs\`.`;

const GROUPS = [
  { title: "Whole symbols", examples: symbols },
  {
    title: "Bodies and signatures",
    rules:
      "A flag is on unless `value` is false. Modifiers go in the order that the language demands. A modifier in which overloads must agree goes on each of them, and the result says what happened to each signature.",
    examples: signatures,
  },
  {
    title: "Members",
    rules:
      "The owner is a class, interface, enum, type literal or object literal. `name` is the owner or `Owner.member`, and `target` is the kind of either. A new member takes the separator of its neighbours, and goes at `index` if that is given. A name that is taken gives `conflict`. Removing or changing a member gives `stale` only if that member has changed.",
    examples: members,
  },
  { title: "Files", rules: "These take no target.", examples: files },
];

export const EXAMPLES = GROUPS.flatMap((group) => group.examples);

const fenced = (language, text) => `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;

function renderExample({ action, rules, input, before, after }) {
  const hasOneFile = Object.keys({ ...before, ...after }).join() === "a.ts";
  const state = (label, texts) =>
    Object.entries(texts).map(
      ([path, text]) => `// ${label}${hasOneFile ? "" : `: ${path}`}\n${text ?? "// (gone)\n"}`,
    );
  const fields = Object.entries(input).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  const code = [...state("before", before), ...state("after", after)].join("\n");
  return [`### ${action}`, rules, fenced("json", `{ ${fields.join(", ")} }`), fenced("ts", code)];
}

export function renderPage() {
  const links = (examples) => examples.map(({ action }) => `[${action}](#${action})`).join(", ");
  const contents = GROUPS.map(({ title, examples }) => `- **${title}:** ${links(examples)}`).join("\n");
  const sections = GROUPS.flatMap(({ title, rules, examples }) => [
    `## ${title}`,
    rules ?? [],
    ...examples.map(renderExample),
  ]);
  return `${[INTRODUCTION, contents, ...sections].flat().join("\n\n")}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, renderPage());
