// The terminal demo: the real CLI, on a scratch copy of the sample project.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fail, root } from "./process.mjs";

const FILE = "src/cart.ts";
const BATCH = [
  { action: "add_named_import", value: "./pricing.js", newCode: "applyDiscount" },
  { action: "add_parameter", name: "Cart.total", value: "discount = 0" },
  {
    action: "replace_in_body",
    name: "Cart.total",
    value: "addTax(sum)",
    newCode: "addTax(applyDiscount(sum, discount))",
  },
];

const hasColour = process.stdout.isTTY && !process.env.NO_COLOR;
const styled = (code, text) => (hasColour ? `\x1b[${code}m${text}\x1b[0m` : text);

function symgraft(project, args, { input, status = 0 } = {}) {
  const typed = args.map((word) => (/^[\w./-]+$/.test(word) ? word : `'${word}'`)).join(" ");
  console.log(styled(2, `$ symgraft ${typed}${input ? ` <<'END'\n${input}\nEND` : ""}`));
  // A refusal is part of the show, so it goes to standard output too.
  const stdio = ["pipe", process.stdout, process.stdout];
  const ran = spawnSync(process.execPath, [join(root, "sdk/dist/cli.js"), ...args], { cwd: project, input, stdio });
  if (ran.status !== status) fail(`The demo expected exit code ${status}, and got ${ran.status ?? ran.signal}.`);
}

export function showDemo() {
  const project = mkdtempSync(join(tmpdir(), "symgraft-demo-"));
  const heading = (text) => console.log(`\n${styled(1, text)}`);
  const clean = () => rmSync(project, { recursive: true, force: true });
  // `fail` ends the process, which no `finally` would outlive.
  process.once("exit", clean);
  cpSync(join(root, "examples/shop"), project, { recursive: true });
  console.log("\nSymgraft, on a scratch copy of examples/shop.");

  heading("1. Outline a file: each symbol has an address");
  symgraft(project, ["outline", FILE]);

  heading("2. Edit by address, in a batch that applies whole or not at all");
  const input = `[\n${BATCH.map((operation) => `  ${JSON.stringify(operation)}`).join(",\n")}\n]`;
  symgraft(project, ["edit", FILE, "--operations", "-"], { input });

  heading("3. Broken code is refused");
  const before = readFileSync(join(project, FILE));
  symgraft(project, ["edit", FILE, "set_body", "Cart.total", "--code", "return addTax(sum;"], { status: 1 });
  if (!before.equals(readFileSync(join(project, FILE)))) fail(`The refused edit changed ${FILE}.`);
  console.log(`${FILE} is byte for byte as it was.\n`);
  clean();
}
