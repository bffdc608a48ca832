// Builds everything and shows the demo. On a terminal it then serves the playground.
import "./build.mjs";
import { showDemo } from "./lib/demo.mjs";
import { servePlayground } from "./lib/playground.mjs";

showDemo();
if (process.stdout.isTTY && !process.env.CI) await servePlayground();
else console.log("`npm run playground` serves the playground, where you can try every tool in a browser.");
