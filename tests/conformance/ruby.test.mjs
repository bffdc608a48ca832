// Expo's CocoaPods scripts, and in a full run part of Ruby's standard library, with Prism as the oracle.
import { join } from "node:path";
import { describeRuby, installed, RUBY } from "../languages/oracles.mjs";
import { isFullRun } from "../support/corpus.mjs";
import { filesUnder, npmFiles, recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

const LIBRARIES = /^(erb|json|net|optparse|psych|uri|rubygems\/commands)\b.*\.rb$/;
const standard = isFullRun ? filesUnder(join(await installed(RUBY), "lib/ruby/4.0.0"), LIBRARIES, "ruby") : [];

scoreboard({
  name: "Ruby",
  files: [...npmFiles("expo-modules-autolinking@2.0.8", /\.rb$/), ...standard],
  describe: recorded(new URL("answers/ruby.jsonl", import.meta.url), describeRuby),
  probe: "symgraft_probe",
  strays: ["end", "def", "do"],
  comment: "#",
  verbatim: /<<|^=begin|%[a-zA-Z]?[[({]|\/[a-z]*x|^[^"\n]*"([^"\n]*"[^"\n]*")*[^"\n]*$/m,
  mostMisread: 0.05,
});
