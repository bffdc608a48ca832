// An embedder that knows a few synonyms, as a function and behind a real server, and code to search with it.
import { once } from "node:events";
import { createServer } from "node:http";

const TOPICS = [/car\b|vehicle|automobile/gi, /invoice|bill/gi, /sleep|pause/gi, /colou?r|paint/gi];

export const vectorOf = (text) => [...TOPICS.map((topic) => text.match(topic)?.length ?? 0), 0.2];
export const byTopic = (texts) => texts.map(vectorOf);

/** It shares no word with `GARAGE`. */
export const BY_MEANING = { query: "automobile" };
export const GARAGE = {
  "src/garage.py":
    "def start_vehicle(key):\n    return ignite(key)\n\n\ndef paint_wall(wall):\n    for spot in wall:\n        brush(spot)\n",
  "lib/money.ts": "/** Mails it. */\nexport function sendInvoice(to: string) {\n  return mail(to);\n}\n",
  "lib/time.go": "package lib\n\nfunc Pause(ms int) {\n\twait(ms)\n}\n",
};

export const functions = (count, name = "step") =>
  Array.from({ length: count }, (_, n) => `def ${name}_${n}(x):\n    return x + ${n}\n`).join("\n");

export const addresses = ({ results }) => results.map(({ address }) => address);

/** In reverse, as a server may. */
export function answer(response, { input }, embed = vectorOf) {
  const data = input.map((text, index) => ({ object: "embedding", index, embedding: embed(text) }));
  response.end(JSON.stringify({ object: "list", data: data.reverse() }));
}

/** `server.respond` gets the response and the request's body, and may be replaced. */
export async function embeddingServer(t, respond = answer) {
  const requests = [];
  const http = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    requests.push({ url: request.url, headers: request.headers, body });
    server.respond(response, body);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  t.after(() => http.close().closeAllConnections());
  const server = {
    respond,
    requests,
    embedder: { url: `http://127.0.0.1:${http.address().port}/v1`, model: "m", apiKey: "test-key" },
    /** The texts that have come since this was last asked. */
    taken: () => requests.splice(0).flatMap(({ body }) => body.input),
  };
  return server;
}

export function setEnv(t, variables) {
  Object.assign(process.env, variables);
  t.after(() => {
    for (const name of Object.keys(variables)) delete process.env[name];
  });
}

/** For tests that are not about time, on a busy machine. */
export const PATIENT = { embedderTimeoutMs: 120_000 };
