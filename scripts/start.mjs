// Builds everything and shows the demo.
import "./build.mjs";
import { showDemo } from "./lib/demo.mjs";

showDemo();
