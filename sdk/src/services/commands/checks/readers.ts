import { readCargoToml, readCMakeLists, readDotnet, readGoMod, readGradle, readPom } from "./builds.js";
import type { Reader } from "./check.js";
import { readGuide } from "./guide.js";
import { readPackageJson } from "./package-json.js";
import { readNoxfile, readPyproject, readSetupCfg, readToolFile, readToxIni } from "./python.js";
import { readComposerJson, readGemfile, readJustfile, readMakefile, readRakefile } from "./task-files.js";
import { readWorkflow } from "./workflow.js";

/** By the file's name. Among a folder's checks of one kind, those of an earlier reader come first. */
export const READERS: readonly [RegExp, Reader][] = [
  [/^package\.json$/, readPackageJson],
  [/^Cargo\.toml$/, readCargoToml],
  [/^pyproject\.toml$/, readPyproject],
  [/^setup\.cfg$/, readSetupCfg],
  [/^(?:pytest\.ini|\.?mypy\.ini|\.?ruff\.toml)$/, readToolFile],
  [/^tox\.ini$/, readToxIni],
  [/^noxfile\.py$/, readNoxfile],
  [/^go\.mod$/, readGoMod],
  [/^pom\.xml$/, readPom],
  [/^(?:build|settings)\.gradle(?:\.kts)?$/, readGradle],
  [/\.slnx?$/, readDotnet],
  [/\.(?:cs|fs|vb)proj$/, readDotnet],
  [/^CMakeLists\.txt$/, readCMakeLists],
  [/^[Rr]akefile(?:\.rb)?$/, readRakefile],
  [/^Gemfile$/, readGemfile],
  [/^composer\.json$/, readComposerJson],
  [/^(?:GNUm|M|m)akefile$/, readMakefile],
  [/^\.?justfile$/i, readJustfile],
  [/^(?:CONTRIBUTING|AGENTS)\.md$/i, readGuide],
  [/^\.gitlab-ci\.yml$/, readWorkflow],
];
