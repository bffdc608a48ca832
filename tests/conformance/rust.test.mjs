// Four crates, with rustc's parser as the oracle.
import { crateFiles, describeRust } from "../languages/oracles/rustc.mjs";
import { recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

const CRATES = ["anyhow@1.0.105", "bytes@1.12.2", "env_logger@0.11.13", "ignore@0.4.35"];

scoreboard({
  name: "Rust",
  files: (await Promise.all(CRATES.map(crateFiles))).flat(),
  describe: recorded(new URL("answers/rust.jsonl", import.meta.url), describeRust),
  probe: "symgraft_probe();",
  strays: [";", "fn", "let", "=>"],
  verbatim: /^[^"\n]*("[^"\n]*"[^"\n]*)*"[^"\n]*$|\/\*/m,
  utf16: true,
  // Any tokens will do for a macro that is never expanded.
  mostMisread: 0.1,
});
