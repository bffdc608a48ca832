// WordPress's blocks and their parser, with PHP's parser as the oracle.
import { describePhp } from "../languages/oracles.mjs";
import { npmFiles, recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

const PACKAGES = ["@wordpress/block-library@8.0.0", "@wordpress/block-serialization-default-parser@4.23.0"];

scoreboard({
  name: "PHP",
  files: PACKAGES.flatMap((spec) => npmFiles(spec, /\.php$/)),
  describe: recorded(new URL("answers/php.jsonl", import.meta.url), describePhp),
  probe: "symgraftProbe();",
  strays: [";", "if", "function"],
  verbatim: /\/\*|<<<|^[^"\n]*"([^"\n]*"[^"\n]*")*[^"\n]*$|^[^'\n]*'([^'\n]*'[^'\n]*')*[^'\n]*$/m,
  mostMisread: 0.02,
});
