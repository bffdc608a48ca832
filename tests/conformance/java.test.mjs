// Capacitor's and Cordova's Android libraries, with javac's parser as the oracle.
import { describeJava } from "../languages/oracles/compiled.mjs";
import { npmFiles, recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

scoreboard({
  name: "Java",
  files: ["@capacitor/android@8.6.0", "cordova-android@15.1.0"].flatMap((spec) => npmFiles(spec, /\.java$/)),
  describe: recorded(new URL("answers/java.jsonl", import.meta.url), describeJava),
  probe: "symgraftProbe();",
  strays: [";", "class", "new", "->"],
  verbatim: /"""|\/\*/,
  utf16: true,
  // javac's parser leaves some errors, such as an assignment to a call, to a later pass.
  mostMisread: 0.1,
});
