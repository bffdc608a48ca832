// Go's standard library, with Go's parser as the oracle.
import { describe, standardLibrary } from "../go/toolchain.mjs";
import { scoreboard } from "./scoreboard.mjs";

const FOLDERS = ["bufio", "container", "encoding", "go", "io", "log", "net/http", "slices", "sync", "text"];

scoreboard({
  name: "Go",
  files: standardLibrary(FOLDERS).filter(({ path }) => !path.endsWith("_test.go")),
  describe,
  probe: "symgraftProbe()",
  strays: [":=", "`", "func", "case"],
  verbatim: /`|\/\*/,
  sampleSize: 20,
});
