// The library for local models, installed into the tool cache on first use. It is too large to be a dev dependency.
import { delimiter } from "node:path";
import { npmInstalled } from "./language-servers.mjs";

export const SMALL_MODEL = "Xenova/all-MiniLM-L6-v2";

/** The embedder's process inherits NODE_PATH. */
export function provideTransformers() {
  // Its install script would fetch libraries for a GPU.
  const modules = npmInstalled("@huggingface/transformers", "4.3.2", ["--ignore-scripts"]);
  process.env.NODE_PATH = [modules, process.env.NODE_PATH].filter(Boolean).join(delimiter);
}
