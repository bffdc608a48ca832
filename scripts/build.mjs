// Sets everything up and builds it. Other scripts import this one to do the same first.
import { installPackages } from "./lib/packages.mjs";
import { step } from "./lib/process.mjs";
import { buildPackage, buildSdk } from "./lib/sdk.mjs";
import { buildWasm } from "./lib/wasm.mjs";

await installPackages();
await buildWasm();
await step("Bundling the SDK", process.env.SYMGRAFT_PROFILE === "quick" ? buildSdk : buildPackage);
