// zlib and hiredis, with the C compiler and ctags as the oracles.
import { join } from "node:path";
import { describeC } from "../languages/oracles.mjs";
import { npmFiles, npmFolder, recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

const [ZLIB, HIREDIS] = ["zlib-sync@0.1.9", "hiredis@0.5.0"];
const files = [...npmFiles(ZLIB, /^deps\/zlib\/\w+\.c$/), ...npmFiles(HIREDIS, /^deps\/hiredis\/\w+\.c$/)];
const flags = [`-I${join(npmFolder(ZLIB), "deps/zlib")}`, `-I${join(npmFolder(HIREDIS), "deps/hiredis")}`];

scoreboard({
  name: "C",
  files,
  describe: recorded(new URL("answers/c.jsonl", import.meta.url), describeC("c", "gcc", flags, files)),
  probe: "symgraftProbe();",
  strays: [";", "if", "struct", "int"],
  verbatim: /\/\*|\\\n/,
  sampleSize: 5,
  mostMisread: 0.1,
});
