// Bats, and in a full run bash-completion, with Bash and shfmt as the oracles.
import { join } from "node:path";
import { describeBash, installed } from "../languages/oracles.mjs";
import { isFullRun } from "../support/corpus.mjs";
import { filesUnder, npmFiles, recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

async function completions() {
  const root = join(await installed("bash-completion=2.11"), "share/bash-completion/completions");
  const files = filesUnder(root, /^[ab]/, "completions").map((file) => ({ ...file, path: `${file.path}.sh` }));
  // Many are links to one script.
  return [...new Map(files.map((file) => [file.read(), file])).values()];
}

scoreboard({
  name: "Bash",
  files: [...npmFiles("bats@1.11.1", /\.bash$|^libexec\/bats-core\/./), ...(isFullRun ? await completions() : [])],
  describe: recorded(new URL("answers/bash.jsonl", import.meta.url), describeBash),
  probe: "symgraft_probe",
  strays: ["fi", "done", ";;"],
  comment: "#",
  verbatim: /<<|\\\n|^[^"\n]*"([^"\n]*"[^"\n]*")*[^"\n]*$|^[^'\n]*'([^'\n]*'[^'\n]*')*[^'\n]*$/m,
  mostMisread: 0.2,
});
