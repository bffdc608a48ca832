import { launchFirefox } from "../support/browsers.mjs";
import { openSite } from "./site.mjs";
import { toolTests } from "./tools.mjs";
import { workTests } from "./work.mjs";

const site = await openSite(launchFirefox);
toolTests(site);
workTests(site);
