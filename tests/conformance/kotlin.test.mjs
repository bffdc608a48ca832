// The core of Expo's modules, with the Kotlin compiler's parser as the oracle.
import { describeKotlin } from "../languages/oracles/compiled.mjs";
import { npmFiles, recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

scoreboard({
  name: "Kotlin",
  files: npmFiles("expo-modules-core@3.0.22", /\.kt$/),
  describe: recorded(new URL("answers/kotlin.jsonl", import.meta.url), describeKotlin),
  probe: "symgraftProbe()",
  strays: ["fun", "val", "->"],
  verbatim: /"""|\/\*/,
  utf16: true,
  // The parser leaves some errors, such as a parameter with no type, to a later pass.
  mostMisread: 0.1,
  sampleSize: 16,
});
