// LevelDB, Snappy and node-addon-api, with the C++ compiler and ctags as the oracles.
import { join } from "node:path";
import { describeC } from "../languages/oracles.mjs";
import { npmFiles, npmFolder, recorded } from "../support/real-code.mjs";
import { scoreboard } from "./scoreboard.mjs";

const LEVELDOWN = "leveldown@6.1.1";
const files = [...npmFiles(LEVELDOWN, /^deps\/.*\.(cc|h)$/), ...npmFiles("node-addon-api@8.3.0", /\.h$/)];
const leveldb = join(npmFolder(LEVELDOWN), "deps/leveldb/leveldb-1.20");
const flags = [`-I${leveldb}`, `-I${join(leveldb, "include")}`, "-DLEVELDB_PLATFORM_POSIX", "-std=c++11"];

scoreboard({
  name: "C++",
  files,
  gateFiles: files.filter(({ path }) => /leveldb-1.20\/table\/(?!.*_test)\w+\.cc$/.test(path)),
  describe: recorded(new URL("answers/cpp.jsonl", import.meta.url), describeC("cc", "g++", flags, files)),
  probe: "symgraftProbe();",
  strays: [";", "if", "class", "::"],
  verbatim: /\/\*|\\\n|R"/,
  sampleSize: 5,
  mostMisread: 0.1,
});
