// The pinned packages on which the tasks are done. Each gives its files by path.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pytestFolder } from "../../commands/runner-tools.mjs";
import { standardLibrary } from "../../go/toolchain.mjs";
import { crateFiles } from "../../languages/oracles/rustc.mjs";
import { packagePath } from "../../support/corpus.mjs";
import { filesUnder, networkxFolder, npmFolder } from "../../support/real-code.mjs";

export const python = join(await pytestFolder(), "python");

const byPath = (files) =>
  Object.fromEntries(files.map(({ path, read }) => [path.slice(path.indexOf("/") + 1), read()]));
const under = (folder, pattern, prefix = "") => byPath(filesUnder(folder, pattern, `.${prefix}`));

export const PACKAGES = {
  express: () => under(packagePath("express"), /^(lib\/.*\.js|index\.js|package\.json)$/),
  rxjs: () => under(packagePath("rxjs"), /^src\/.*\.ts$/),
  redux: () => under(packagePath("redux"), /^src\/.*\.ts$/),
  zod: () => under(packagePath("zod"), /^src\/.*\.ts$/),
  three: () => under(packagePath("three"), /^src\/.*\.js$/),
  networkx: () => under(networkxFolder(python), /\.py$/, "/networkx"),
  hiredis: () => under(npmFolder("hiredis@0.5.0"), /^(deps\/hiredis\/\w+\.[ch]|\.travis\.yml)$/),
  capacitor: () => under(join(npmFolder("@capacitor/android@8.6.0"), "capacitor"), /\.java$/),
  blocks: () => ({
    "parser.php": readFileSync(join(npmFolder("@wordpress/block-serialization-default-parser@4.23.0"), "parser.php")),
  }),
  container: () => byPath(standardLibrary(["container"])),
  anyhow: async () => byPath(await crateFiles("anyhow@1.0.105")),
};
