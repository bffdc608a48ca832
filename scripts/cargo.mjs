// Runs cargo with the project's toolchain: `npm run cargo -- clippy`.
import { run } from "./lib/process.mjs";
import { cargoEnv } from "./lib/toolchain.mjs";

run("cargo", process.argv.slice(2), { env: await cargoEnv() });
