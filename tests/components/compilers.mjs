// Vue's and Svelte's own compilers, as oracles for what a component's names mean.
import assert from "node:assert/strict";
import { compileScript, parse } from "@vue/compiler-sfc";
import { transformSync } from "esbuild";
import { compile } from "svelte/compiler";

/** Types from other files are not at hand, so each that gives props or events is taken to be empty. */
const withoutMacroTypes = (source) => source.replaceAll(/\b(define(?:Props|Emits))<\w+(?:<\w+>)?>/g, "$1<{}>");

export function compiled(path, source) {
  if (path.endsWith(".svelte")) return compile(source, { filename: "A.svelte", cssHash: () => "a" }).js.code;
  const { descriptor, errors } = parse(withoutMacroTypes(source), { filename: "A.vue" });
  assert.deepEqual(errors, []);
  return compileScript(descriptor, { id: "a", inlineTemplate: true }).content;
}

const printed = (code, options) => transformSync(code, { loader: "ts", minifyWhitespace: true, ...options }).code;

/** How many times the compiled code uses one of the names without declaring it. */
export function undeclaredUses(code, names) {
  const define = Object.fromEntries(names.flatMap((name) => [name, `$${name}`]).map((name) => [name, "UNDECLARED"]));
  return printed(code, { define }).split(/UNDECLARED|\b_ctx\.|\b_resolve(?:Component|Directive)\(/).length - 1;
}

/** The two compile to the same code but for the name, and no use is left without its declaration. */
export function assertRenamed(path, before, after, old, fresh) {
  const [was, now] = [compiled(path, before), compiled(path, after)];
  // The compilers number their own variables around the component's, and name CSS variables after the expression.
  const plain = (code) =>
    printed(code)
      .replaceAll(/(?<=[A-Za-z])_?\d+\b/g, "")
      // Svelte passes a loop's list along when its item hides another name.
      .replaceAll(/,[\w$]+,\$\$array\)/g, ")")
      .replaceAll(/"a-[^"]*":/g, "");
  assert.equal(plain(now.replaceAll(fresh, () => old)), plain(was));
  assert.equal(undeclaredUses(now, [old, fresh]), undeclaredUses(was, [old, fresh]));
}
