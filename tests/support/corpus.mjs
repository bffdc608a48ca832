// Real code for tests, from pinned npm packages, and seeded choices among it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** True under `npm run conformance`. */
export const isFullRun = process.env.SYMGRAFT_CONFORMANCE === "full";

export const CORPORA = {
  rxjs: "rxjs/src",
  zod: "zod/src",
  express: "express/lib",
  effect: "effect/src",
  "react-router": "@tanstack/react-router/src",
};

export function packagePath(path) {
  return fileURLToPath(new URL(`../../node_modules/${path}`, import.meta.url));
}

/** The source files under a folder of node_modules, each with its `path` there and a `read`. */
export function sourcesOf(folder) {
  const root = packagePath(folder);
  return readdirSync(root, { recursive: true })
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path))
    .sort()
    .map((path) => ({ path: path.replaceAll("\\", "/"), read: () => readFileSync(join(root, path), "utf8") }));
}

export function seeded(seed) {
  let state = seed;
  // A 32-bit linear congruential generator; only its high bits are used.
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const sample = (items, count) => {
    const rest = [...items];
    return Array.from({ length: Math.min(count, rest.length) }, () => rest.splice(below(rest.length), 1)[0]);
  };
  return { below, sample, pick: (items) => items[below(items.length)] };
}
