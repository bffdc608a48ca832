// What the search tests share. Each workspace has a cache of its own, and no judge from the environment.
import { join } from "node:path";
import { openWorkspace } from "symgraft";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";
import { assertOk, onDisk, scratchFolder } from "../support/workspace.mjs";

export async function project(t, files, options = {}) {
  const cacheDir = scratchFolder(t);
  const made = await onDisk(t, files, { judge: false, cacheDir, ...options });
  const call = async (name, input, callOptions) => assertOk(await made.ws.call(name, input, callOptions));
  return { ...made, cacheDir, call };
}

export async function open(t, root, options = {}) {
  const ws = await openWorkspace(root, { judge: false, cacheDir: options.cacheDir ?? scratchFolder(t), ...options });
  t.after(() => ws.close());
  return ws;
}

export async function ripgrep() {
  const prefix = await condaPrefix("conda-ripgrep-14", ["ripgrep=14"], "Install micromamba, to get ripgrep.");
  return join(prefix, "bin", "rg");
}

export const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

export const SHOP = {
  "shop/cart.py": `from shop.pricing import apply_discount


class Cart:
    def __init__(self):
        self.items = []

    def add(self, item):
        self.items.append(item)

    def total(self):
        return apply_discount(sum(item.price for item in self.items), 10)
`,
  "shop/pricing.py": `def apply_discount(price, percent):
    return price * (100 - percent) / 100
`,
};

export const RETRIES = {
  "net.py": `import time


def fetch_with_retry(url, attempts=3):
    for attempt in range(attempts):
        try:
            return get(url)
        except TimeoutError:
            time.sleep(2**attempt)
    raise GaveUp(url)


def log_retry(url):
    # for attempt in range(3): time.sleep(1)
    log.info("retry in a loop: except TimeoutError, then time.sleep(1) for %s", url)


def fetch_once_without_retry(url):
    try:
        return get(url)
    except TimeoutError:
        time.sleep(1)
`,
  "net.ts": `export async function fetchWithRetry(url: string, attempts = 3) {
  for (let attempt = 0; attempt < attempts; attempt++) {
    try {
      return await get(url);
    } catch (error) {
      if (!(error instanceof TimeoutError)) throw error;
      await sleep(2 ** attempt);
    }
  }
  throw new GaveUp(url);
}

export function logRetry(url: string) {
  // for (let i = 0; i < 3; i++) sleep(1);
  log.info("retry in a loop: catch TimeoutError, then sleep(1)", url);
}

export async function fetchOnceWithoutRetry(url: string) {
  try {
    return await get(url);
  } catch (error) {
    if (error instanceof TimeoutError) await sleep(1);
  }
}
`,
};
