// The adapters and the example agent, with scripted models.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { aiSdkTools, anthropicTools, openAIResponsesTools, openAITools, tools } from "symgraft";
import { runAgent } from "../../examples/agent/loop.mjs";
import { SCRIPTED_TASK, scriptedModel } from "../../examples/agent/models.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { inMemory, scratchFolder } from "../support/workspace.mjs";
import { SHOP, succeed, userEnv } from "./support.mjs";

const MAIN = join(root, "examples/agent/main.mjs");
const FIXED = "return Math.max(0, amount - percentOf(amount, percent));";

test("each adapter carries every tool", () => {
  const expected = tools.map(({ name, description, inputSchema }) => [name, description, inputSchema]);
  const flat = (tool) => [tool.name, tool.description, tool.parameters ?? tool.input_schema];
  const chat = openAITools().map((tool) => tool.function);
  for (const adapted of [chat, openAIResponsesTools(), anthropicTools()]) assert.deepEqual(adapted.map(flat), expected);
});

test("every schema keeps to the subset that Gemini takes", () => {
  const KEYWORDS = ["type", "description", "enum", "items", "properties", "required", "minimum", "maximum"];
  function check(schema, where) {
    const { type, items, properties = {}, required = [] } = schema;
    assert.deepEqual(
      Object.keys(schema).filter((key) => !KEYWORDS.includes(key)),
      [],
      where,
    );
    assert.ok(["string", "integer", "boolean", "array", "object"].includes(type), where);
    assert.equal(Object.keys(properties).length > 0, type === "object", where);
    assert.ok(
      required.every((name) => name in properties),
      where,
    );
    if (schema.enum) assert.ok(type === "string" && schema.enum.every((it) => it && typeof it === "string"), where);
    if (type === "array") check(items, `${where}[]`);
    for (const [name, field] of Object.entries(properties)) check(field, `${where}.${name}`);
  }
  for (const { name, inputSchema } of tools) check(inputSchema, name);
});

test("the AI SDK runs the tools, and its model reads their text", async (t) => {
  const { ws, read } = await inMemory(t, SHOP);
  const before = structuredClone(tools);
  const edit = { path: "src/pricing.ts", action: "set_body", name: "applyDiscount" };
  const turns = ["return (;", FIXED].map((new_code, index) => ({
    type: "tool-call",
    toolCallId: `${index}`,
    toolName: "ast_edit",
    input: JSON.stringify({ ...edit, new_code }),
  }));
  const model = new MockLanguageModelV3({
    doGenerate: async () => ({
      finishReason: { unified: turns.length > 0 ? "tool-calls" : "stop" },
      content: [turns.shift() ?? { type: "text", text: "Done." }],
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    }),
  });
  const { text, steps } = await generateText({ model, tools: aiSdkTools(ws), prompt: "Go", stopWhen: stepCountIs(5) });
  assert.equal(text, "Done.");
  assert.ok(read("src/pricing.ts").includes(FIXED));
  const { prompt, tools: offered } = model.doGenerateCalls.at(-1);
  const [refusal, success] = steps.slice(0, 2).map((step) => step.toolResults[0].output);
  assert.deepEqual(
    prompt.filter(({ role }) => role === "tool").map(({ content }) => content[0].output),
    [
      { type: "error-text", value: refusal.text },
      { type: "text", value: success.text },
    ],
  );
  const { env } = offered.find(({ name }) => name === "run_command").inputSchema.properties;
  assert.deepEqual([env.type, env.items], ["array", { type: "string" }]);
  assert.deepEqual(tools, before);
});

test("the example runs as it is, and recovers from a refused edit", async () => {
  assert.match(await succeed(process.execPath, [MAIN]), /syntax_error.*Changed src\/pricing\.ts.*now stops at zero/s);
});

test("the example drives a Chat Completions server", async (t) => {
  const model = scriptedModel();
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, key: request.headers.authorization, ...body });
    response.end(JSON.stringify({ choices: [{ message: await model(body) }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const folder = scratchFolder(t, SHOP);
  const env = userEnv({ AGENT_URL: `http://127.0.0.1:${server.address().port}/v1`, AGENT_MODEL: "m", AGENT_KEY: "k" });
  await succeed(process.execPath, [MAIN, folder, SCRIPTED_TASK], { env });
  assert.ok(readFileSync(join(folder, "src/pricing.ts"), "utf8").includes(FIXED));
  const [{ url, key, model: name, tools: offered }] = requests;
  assert.deepEqual([url, key, name], ["/v1/chat/completions", "Bearer k", "m"]);
  assert.ok(!offered.some((tool) => tool.function.name === "run_command"));
});

test("the loop outlives bad calls, and gives up on a model that never ends", async (t) => {
  const { ws } = await inMemory(t, SHOP);
  const codes = [];
  const calls = [
    { id: "1", function: { name: "outlines", arguments: "{}" } },
    { id: "2", function: { name: "outline", arguments: '{"path":' } },
  ];
  const model = async () => ({ role: "assistant", tool_calls: calls });
  const onCall = (_, result) => codes.push(result.error.code);
  await assert.rejects(runAgent({ workspace: ws, model, task: "", maxTurns: 2, onCall }), /did not finish in 2 turns/);
  assert.deepEqual(codes, Array(4).fill("invalid_input"));
});
