// Builds everything and serves the playground.
import "./build.mjs";
import { servePlayground } from "./lib/playground.mjs";

await servePlayground();
