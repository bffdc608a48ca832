// The built-in judge: a client for an OpenAI-compatible endpoint.
import { ToolError } from "../../../base/errors.js";
import type { SearchOptions } from "../../options.js";
import { fieldOf, promptJudge } from "./prompt.js";
import type { Judge } from "./types.js";

const ATTEMPTS = 4;
const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 10_000;
const MAX_REPLY_BYTES = 1024 * 1024;

function wait(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal.addEventListener("abort", finish);
  });
}

async function post(url: URL, init: RequestInit & { signal: AbortSignal }): Promise<Response> {
  for (let attempt = 1; ; attempt++) {
    // A redirect would send the code somewhere that nobody configured. An error's text could quote the key.
    const response = await fetch(url, { ...init, method: "POST", redirect: "manual" }).catch(() => {
      throw new Error("the endpoint could not be reached");
    });
    if (response.ok) return response;
    await response.body?.cancel();
    const mayPass = response.status === 429 || response.status >= 500;
    if (!mayPass || attempt === ATTEMPTS) throw new Error(`the endpoint answered HTTP ${response.status}`);
    const asked = Number.parseFloat(response.headers.get("retry-after") ?? "") * 1000;
    await wait(Math.min(asked >= 0 ? asked : FIRST_DELAY_MS * 2 ** (attempt - 1), MAX_DELAY_MS), init.signal);
  }
}

async function readJson({ body }: Response): Promise<unknown> {
  const [reader, decoder] = [body?.getReader(), new TextDecoder()];
  let text = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    text += decoder.decode(chunk.value, { stream: true });
    if (text.length > MAX_REPLY_BYTES) {
      await reader?.cancel();
      throw new Error("the endpoint's reply is larger than 1 MiB");
    }
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("the endpoint's reply is not JSON");
  }
}

function endpointJudge(url: URL, model: string, apiKey: string | undefined): Judge {
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return promptJudge(async ({ system, user }, signal) => {
    const messages = [
      { role: "system", content: system },
      { role: "user", content: user },
    ];
    const reply = await readJson(await post(url, { headers, body: JSON.stringify({ model, messages }), signal }));
    const content = ["choices", 0, "message", "content"].reduce(fieldOf, reply);
    const count = (name: string): number => Number(fieldOf(fieldOf(reply, "usage"), name));
    const usage = { input_tokens: count("prompt_tokens"), output_tokens: count("completion_tokens") };
    return { text: typeof content === "string" ? content : "", usage };
  });
}

/** The judge that the options or the environment configure, if any. */
export function configuredJudge(option: SearchOptions["judge"]): Judge | undefined {
  if (option === false) return undefined;
  if (typeof option === "function") return option;
  const env = typeof process === "undefined" ? {} : process.env;
  const given = option?.url || env.SYMGRAFT_JUDGE_URL;
  const model = option?.model || env.SYMGRAFT_JUDGE_MODEL;
  if (!given && !option) return undefined;
  const url = given && URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !model) {
    throw new ToolError(
      "invalid_input",
      "The judge needs an http(s) URL and a model. Set `judge: { url, model }`, or SYMGRAFT_JUDGE_URL and SYMGRAFT_JUDGE_MODEL.",
    );
  }
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, "")}/chat/completions`;
  return endpointJudge(url, model, (option?.apiKey || env.SYMGRAFT_JUDGE_KEY)?.trim());
}
