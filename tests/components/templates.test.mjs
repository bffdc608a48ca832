// Uses in templates. Each sure rename is also held against the framework's own compiler.
import assert from "node:assert/strict";
import { test } from "node:test";
import { changes, refuses } from "../refactor/projects.mjs";
import { assertOk, inMemory } from "../support/workspace.mjs";
import { assertRenamed } from "./compilers.mjs";

const vue = (script, template, rest = "") =>
  `<script setup lang="ts">\n${script}\n</script>\n<template>\n${template}\n</template>\n${rest}`;
const svelte = (script, markup) => `<script lang="ts">\n${script}\n</script>\n${markup}\n`;
const rename = (path, name, value) => ({ path, action: "rename", name, value });

/** `§` is the name, and «old→new» any other change. */
function renames(title, path, marked, { old = "item", fresh = "fresh", warnings } = {}) {
  const side = (name, group) => marked.replaceAll(/«([^→]*)→([^»]*)»/g, group).replaceAll("§", name);
  const [before, after] = [side(old, "$1"), side(fresh, "$2")];
  changes(title, { [path]: before }, rename(path, old, fresh), { [path]: after }, warnings);
  if (!warnings) test(`${title}, by the compiler`, () => assertRenamed(path, before, after, old, fresh));
}
const inVue = (title, template, rest) => renames(title, "A.vue", vue("let § = f();", template, rest));
const inSvelte = (title, markup) => renames(title, "A.svelte", svelte("let § = $state(f());", markup));

inVue(
  "Vue's expressions",
  `<p :[§]="§ as any" @a="§++; g(§)" v-show='§ > "é"'>{{ §.item }} {{ {«item→item: fresh»} }}</p>`,
);
inVue("a loop", '<p v-if="§" :key="item" v-for="({ item }, i) of §.all">{{ item }}<br></p>{{ § }}');
inVue("a slot", '<B :a="§" v-slot="{ item, b = 1 }">{{ item }}</B><B><template #[§]="a">{{ § }}</template></B>');
inVue(
  "shorthands, models and refs",
  '<B :item«→="fresh"» v-model.trim="§" /><p ref="§" v-bind:item.prop«→="fresh"» />',
);
inVue("styles", "<p />", "<style>\np { a: v-bind(§); b: v-bind('§.item + f(1)') }\n</style>\n");
renames(
  "component tags in both cases",
  "A.vue",
  vue('import § from "./B.vue";', "<§></§><«user-card→user-row»></«user-card→user-row»><§.Part />"),
  { old: "UserCard", fresh: "UserRow" },
);
renames("a directive", "A.vue", vue("const § = {};", '<p «v-auto-focus→v-grab»:a.b="1" />'), {
  old: "vAutoFocus",
  fresh: "vGrab",
});
renames("an HTML tag is no use", "A.vue", vue("const § = f();", '<button :a="§"></button>'), { old: "button" });
renames(
  "a type in the script's tag",
  "A.vue",
  '<script setup lang="ts" generic="T extends §">\ntype § = 1;\n</script>\n<template>{{ a as § }}</template>\n',
  { old: "Item", fresh: "Fresh" },
);
renames(
  "a template without setup sees no name of the module",
  "A.vue",
  "<script>\nconst § = 1;\nexport default { data: () => ({ «item→item: fresh» }) };\n</script>\n<template>{{ item }}</template>\n",
);
renames(
  "a ref that the script asks for by its string",
  "A.vue",
  vue('const § = useTemplateRef("item");', '<p ref="item">{{ § }}</p>'),
  { warnings: [/A\.vue:2/] },
);
renames("comments and v-pre", "A.vue", vue("let § = 1;", "<!-- {{ item }} --><p v-pre><b>{{ item }}</b></p>{{ § }}"), {
  warnings: [],
});
renames(
  "a template in Pug is named",
  "A.vue",
  '<script setup>\nlet § = 1;\n</script>\n<template lang="pug">\np {{ item }}\n</template>\n',
  { warnings: [/could not be read: A\.vue:5/] },
);
renames(
  "so is an expression that does not parse",
  "A.vue",
  vue("let § = 1;", '<p :a="item &amp;&amp; 1" />\n{{ § }}'),
  {
    warnings: [/could not be read: A\.vue:5\./],
  },
);

inSvelte(
  "Svelte's expressions",
  '<p a="item {§} b" b={§} {...§} {@attach §}>{1 && /[}\']/.test(§)}{`}${§}`}{@html §}</p>',
);
inSvelte("each", "{#each § as { item }, i (item.id)}{item}{:else}{§}{/each}{#each § as any[] as b (§)}{§}{/each}");
inSvelte("await", "{#await §}{§}{:then item}{item}{:catch e}{§}{/await}{#await § then item}{item}{/await}");
inSvelte("constants", "{#if §}{@const item = 1}{item}{:else if §}{§}{:else}{#key §}{§}{/key}{/if}");
inSvelte("snippets", "{#snippet a(item: number)}{item}{/snippet}{@render a(§)}<p>{#snippet b(c = §)}{§}{/snippet}</p>");
inSvelte(
  "shorthands",
  "<B «{item}→item={fresh}» /><B bind:item«→={fresh}» /><p class:item«→={fresh}» style:item«→={fresh}»></p>",
);
inSvelte("directives", "<p use:§ transition:§|local={§}></p><p in:§ out:§ use:§.item></p>");
renames(
  "let",
  "A.svelte",
  svelte("let § = f();", '<B a={§} let:item>{item}</B><B><p slot="a" let:b={item}>{item}</p></B>'),
);
renames(
  "stores",
  "A.svelte",
  svelte("const § = f();\n$: a = [$§, { $item«→: $fresh» }, ($item) => $item];", "{#each a as b}{$§}{/each}"),
);
renames("a rune is no store", "A.svelte", svelte("let § = $state(1);", "{§}"), { old: "state" });
renames("components", "A.svelte", svelte('import § from "./B.svelte";', "<§>a</§><§.Part />"), {
  old: "Row",
  fresh: "Line",
});

for (const [title, path, source, old, fresh] of [
  ["a loop's name would hide it", "A.vue", vue("let a = 1;", '<p v-for="b in 3">{{ a }}</p>'), "a", "b"],
  ["it would hide a prop", "A.vue", vue('let a = defineProps(["b"]);', "{{ b }}"), "a", "b"],
  ["it would hide a global component", "A.vue", vue("let A = 1;", "<router-link />"), "A", "RouterLink"],
  ["a Vue tag would be HTML", "A.vue", vue("let A = 1;", "<A />"), "A", "table"],
  ["a directive would be none", "A.vue", vue("let vA = 1;", "<p v-a />"), "vA", "b"],
  ["a Svelte tag would be HTML", "A.svelte", svelte("let A = 1;", "<A />"), "A", "b"],
]) {
  refuses(`a conflict: ${title}`, { [path]: source }, rename(path, old, fresh), "conflict");
}

changes(
  "a prop's uses in templates are named",
  {
    "B.vue": vue("interface Props { maxSize: number }\ndefineProps<Props>();", "{{ maxSize }}"),
    "A.vue": vue('import B from "./B.vue";', '<B :max-size="1" />'),
  },
  { ...rename("B.vue", "Props.maxSize", "limit"), action: "rename_global" },
  undefined,
  [/A\.vue:5, B\.vue:6/],
);
changes(
  "so are those of a Svelte prop",
  {
    "B.svelte": svelte("export let size;", "{size}"),
    "A.svelte": svelte('import B from "./B.svelte";', "<B size={1} />"),
  },
  rename("B.svelte", "size", "limit"),
  { "B.svelte": svelte("export let limit;", "{limit}") },
  [/A\.svelte:4/],
);

const importers = (name, module) => ({
  "A.vue": vue(`import { ${name} as p } from "${module}";`, "{{ p(1) }}"),
  "B.svelte": svelte(`  import { ${name} } from "${module}";`, `{${name}(1)}`),
});
const PRICE = "export function price(n: number) {}\n";
changes(
  "importers follow a rename",
  { "m.ts": PRICE, ...importers("price", "./m") },
  { ...rename("m.ts", "price", "cost"), action: "rename_global" },
  { "m.ts": PRICE.replace("price", "cost"), ...importers("cost", "./m") },
);
changes(
  "and a move",
  { "m.ts": `export const a = 1;\n${PRICE}`, ...importers("price", "./m") },
  { path: "m.ts", action: "move", name: "price", value: "n.ts" },
  { "m.ts": "export const a = 1;\n", "n.ts": PRICE, ...importers("price", "./n") },
);

const move = (path, name, value = "m.ts") => ({ path, action: "move", name, value });
changes(
  "what only the template uses is imported back after a move",
  { "A.svelte": svelte("  let a = 1;\n\n  function f() {\n    return 1;\n  }", "{f(a)}") },
  move("A.svelte", "f"),
  {
    "A.svelte": svelte('  import { f } from "./m";\n\n  let a = 1;', "{f(a)}"),
    "m.ts": "export function f() {\n  return 1;\n}\n",
  },
);
refuses(
  "a move that needs the instance",
  { "A.svelte": svelte("let a = 1;\nconst f = () => a;", "") },
  move("A.svelte", "f"),
  "conflict",
  "`a`",
);
refuses(
  "a move of a rune",
  { "A.svelte": svelte("let a = $state(1);", "{a}") },
  move("A.svelte", "a"),
  "conflict",
  "$state",
);
refuses(
  "a move of a prop",
  { "A.svelte": svelte("export let a = 1;", "{a}") },
  move("A.svelte", "a"),
  "conflict",
  "prop",
);
refuses(
  "a move into an instance",
  { "m.ts": PRICE, "A.vue": vue("", "") },
  move("m.ts", "price", "A.vue"),
  "unsupported_action",
);
changes(
  "a move of an instance's state is a warning",
  { "A.vue": vue("const all = [1];", "{{ all }}") },
  move("A.vue", "all"),
  undefined,
  [/each instance/],
);

for (const action of ["fix_unused", "organize_imports"]) {
  const drops = (title, path, marked) =>
    changes(
      `${action} keeps ${title}`,
      { [path]: marked.replaceAll(/[«»]/g, "") },
      { path, action },
      { [path]: marked.replaceAll(/«.*?»/g, "") },
    );
  drops(
    "what a Vue template uses",
    "A.vue",
    vue(
      'import { a, b, «c, »MyCard, vFocus } from "m";',
      '<my-card v-focus :a v-for="c in 3">{{ c }}</my-card>',
      "<style>p { a: v-bind(b) }</style>",
    ),
  );
  drops(
    "what Pug may use",
    "A.vue",
    '<script setup>\nimport { «a, »MyCard } from "m";\n</script>\n<template lang="pug">\nmy-card\n</template>\n',
  );
  drops(
    "all for a template elsewhere",
    "A.vue",
    '<script setup>\nimport { a } from "m";\n</script>\n<template src="./a.html" />\n',
  );
  drops(
    "what Svelte's markup uses",
    "A.svelte",
    svelte('import { a, b, «c, »d, e } from "m";\nf($e);', "<p use:a in:b>{$d}</p>"),
  );
}

changes(
  "fix_missing_imports knows what the compiler provides",
  { "m.ts": PRICE, "A.svelte": svelte("  let a = $state(1);\n  $: b = a;", "{price(b)}") },
  { path: "A.svelte", action: "fix_missing_imports" },
  { "A.svelte": svelte('  import { price } from "./m";\n\n  let a = $state(1);\n  $: b = a;', "{price(b)}") },
);

test("find_references follows another name into a template", async (t) => {
  const { ws } = await inMemory(t, { "m.ts": PRICE, ...importers("price", "./m") });
  const { references } = assertOk(await ws.call("find_references", { path: "m.ts", name: "price" }));
  const places = new Set(references.map(({ path, line }) => `${path}:${line}`));
  assert.deepEqual([...places], ["A.vue:2", "A.vue:5", "B.svelte:2", "B.svelte:4"]);
});
