// The entry of an indexing thread. It is handed the compiled engine, and reads the grammars that it needs.
import { parentPort, workerData } from "node:worker_threads";
import { ENGINE_FILE } from "../../engine/modules.js";
import { jobRunner } from "../index-jobs.js";
import { loadFromDisk } from "./modules.js";

const run = jobRunner(
  (file) => (file === ENGINE_FILE ? (workerData as WebAssembly.Module) : loadFromDisk(file)),
  (reply) => parentPort?.postMessage(reply),
);
parentPort?.on("message", run);
