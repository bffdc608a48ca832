import { launchChromium } from "../support/browsers.mjs";
import { openSite } from "./site.mjs";
import { toolTests } from "./tools.mjs";
import { workTests } from "./work.mjs";

const site = await openSite(launchChromium);
toolTests(site);
workTests(site);
