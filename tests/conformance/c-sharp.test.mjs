// The shared sources of Azure's client libraries, and Edge.js, with Roslyn's parser as the oracle.
import { describeCSharp } from "../languages/oracles/compiled.mjs";
import { npmFiles, recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

scoreboard({
  name: "C#",
  files: ["@autorest/csharp@3.0.0-beta.20251203.1", "edge-js@26.1.0"].flatMap((spec) => npmFiles(spec, /\.cs$/)),
  describe: recorded(new URL("answers/c-sharp.jsonl", import.meta.url), describeCSharp),
  probe: "SymgraftProbe();",
  strays: [";", "class", "new", "=>"],
  verbatim: /@\$?"|"""|\/\*/,
  utf16: true,
  // Roslyn's parser leaves some errors, such as `a.b;` for a statement, to a later pass.
  mostMisread: 0.1,
});
