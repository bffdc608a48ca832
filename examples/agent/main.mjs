// node examples/agent/main.mjs                    a scripted model, on a scratch copy of examples/shop
// node examples/agent/main.mjs <folder> <task>    the model of AGENT_URL, AGENT_MODEL and AGENT_KEY, on that folder
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openWorkspace, toolsFor } from "symgraft";
import { runAgent } from "./loop.mjs";
import { chatModel, SCRIPTED_TASK, scriptedModel } from "./models.mjs";

function onCall({ name, arguments: input }, { text }) {
  console.log(`\n> ${name} ${input}\n${text}`);
}

async function work(folder, model, task) {
  // Commands are not sandboxed, so this example leaves them off.
  const options = { commands: false };
  const workspace = await openWorkspace(folder, options);
  try {
    console.log(`Task: ${task}`);
    console.log(`\n${await runAgent({ workspace, tools: toolsFor(options), model, task, onCall })}`);
  } finally {
    await workspace.close();
  }
}

const [folder, task] = process.argv.slice(2);
const { AGENT_URL: url, AGENT_MODEL: name, AGENT_KEY: key } = process.env;
if (folder === undefined) {
  const scratch = mkdtempSync(join(tmpdir(), "symgraft-agent-"));
  cpSync(fileURLToPath(new URL("../shop", import.meta.url)), scratch, { recursive: true });
  await work(scratch, scriptedModel(), SCRIPTED_TASK).finally(() => rmSync(scratch, { recursive: true }));
} else if (task && url && name) {
  await work(folder, chatModel({ url, name, key }), task);
} else {
  console.error("For a real model, give a folder and a task, and set AGENT_URL, AGENT_MODEL and if needed AGENT_KEY.");
  process.exitCode = 1;
}
