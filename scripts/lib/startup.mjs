// Compiler flags that keep the release's functions small. V8 optimises hot wasm functions at a cost in
// time and memory that grows faster than their size, and a short process pays all of it. Without these
// flags, one edit in a new process takes 115 MB in place of 83, and a third more CPU: `npm run bench -- edit`.
import { TARGET } from "./toolchain.mjs";

/** Clang would join these steps of tree-sitter's parser into one function. */
const PARSER_STEPS = "advance lex reuse_node accept handle_error recover condense_stack balance_subtree".split(" ");
/** Each is one loop around hundreds of states, which clang would copy and tangle. */
const GENERATED_LEXERS = ["ts_lex", "ts_lex_keywords"];
const RUST_FLAGS = ["-Cllvm-args=-inline-threshold=50", "-Cllvm-args=-inlinehint-threshold=50"];

/** Adds the flags to a command line of cargo's, and to its environment. */
export function forQuickStart({ args, env }) {
  const attributes = [
    ...PARSER_STEPS.map((name) => `ts_parser__${name}:noinline`),
    ...GENERATED_LEXERS.map((name) => `${name}:minsize`),
  ];
  const cFlags = [env.CFLAGS_wasm32_unknown_unknown, ...attributes.map((it) => `-mllvm -force-attribute=${it}`)];
  return {
    args: [...args, "--config", `target.${TARGET}.rustflags=${JSON.stringify(RUST_FLAGS)}`],
    env: { ...env, CFLAGS_wasm32_unknown_unknown: cFlags.join(" ") },
  };
}
