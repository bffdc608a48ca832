// Real browsers for tests: the machine's own, else Debian's, installed on the spot.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function browserPath(variable, names, debianPackage) {
  const found = process.env[variable] ?? onPath(names);
  if (found) return found;
  if (process.getuid?.() !== 0 || !onPath(["apt-get"])) {
    throw new Error(
      `The tests need ${names[0]}. Install it (apt install ${debianPackage}), or set ${variable} to its path.`,
    );
  }
  const options = {
    stdio: ["ignore", "ignore", "inherit"],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  };
  console.error(`▸ Installing ${debianPackage}`);
  execFileSync("apt-get", ["update", "-qq"], options);
  execFileSync(
    "apt-get",
    ["install", "-y", "-qq", "--no-install-recommends", debianPackage, "fonts-dejavu-core"],
    options,
  );
  return onPath(names);
}

export const chromiumPath = () => browserPath("CHROMIUM", NAMES, "chromium");
export const firefoxPath = () => browserPath("FIREFOX", ["firefox", "firefox-esr"], "firefox-esr");

export function launchChromium(options = {}) {
  return chromium.launch({ executablePath: chromiumPath(), args: QUIET, ...options });
}

/** This channel drives a stock Firefox, over WebDriver BiDi. Later releases of Playwright send a command that Firefox ESR lacks. */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: firefoxPath() });
}
