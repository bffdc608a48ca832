// A real browser for tests: the machine's Chromium or Chrome, else Debian's, installed on the spot.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function chromiumPath() {
  const found = process.env.CHROMIUM ?? onPath(NAMES);
  if (found) return found;
  if (process.getuid?.() !== 0 || !onPath(["apt-get"])) {
    throw new Error(
      "The tests need Chromium or Chrome. Install one (apt install chromium), or set CHROMIUM to its path.",
    );
  }
  const options = {
    stdio: ["ignore", "ignore", "inherit"],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  };
  console.error("▸ Installing Chromium");
  execFileSync("apt-get", ["update", "-qq"], options);
  execFileSync(
    "apt-get",
    ["install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-dejavu-core"],
    options,
  );
  return onPath(NAMES);
}

export function launchChromium(options = {}) {
  return chromium.launch({ executablePath: chromiumPath(), args: QUIET, ...options });
}
