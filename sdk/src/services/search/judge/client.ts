// The built-in judge: chat completions at an OpenAI-compatible endpoint.
import { ToolError } from "../../../base/errors.js";
import type { SearchOptions } from "../../options.js";
import { type Endpoint, endpointUrl, postJson } from "../endpoint.js";
import { fieldOf, promptJudge } from "./prompt.js";
import type { Judge } from "./types.js";

const MAX_REPLY_MIB = 1;

/** A message's content is a string, or a list of parts such as text, reasoning and a refusal. */
function textOf(choice: unknown): string {
  const message = fieldOf(choice, "message");
  const content = fieldOf(message, "content");
  const parts: unknown[] = Array.isArray(content) ? content : [content];
  const refusal = [message, ...parts].map((it) => fieldOf(it, "refusal")).find((it) => typeof it === "string" && it);
  if (refusal) throw new Error(`the model refused: ${refusal}`);
  if (fieldOf(choice, "finish_reason") === "content_filter") throw new Error("a content filter refused the request");
  const texts = parts.map((part) =>
    /^(?:output_)?text$/.test(`${fieldOf(part, "type")}`) ? fieldOf(part, "text") : part,
  );
  return texts.filter((text) => typeof text === "string").join("");
}

function endpointJudge(endpoint: Endpoint, model: string): Judge {
  return promptJudge(async ({ system, user }, signal) => {
    const messages = [
      { role: "system", content: system },
      { role: "user", content: user },
    ];
    const reply = await postJson(endpoint, { model, messages }, signal);
    const count = (name: string): number => Number(fieldOf(fieldOf(reply, "usage"), name));
    const usage = { input_tokens: count("prompt_tokens"), output_tokens: count("completion_tokens") };
    return { text: textOf(fieldOf(fieldOf(reply, "choices"), 0)), usage };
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
  const url = endpointUrl(given, "chat/completions");
  if (!url || !model) {
    throw new ToolError(
      "invalid_input",
      "The judge needs an http(s) URL and a model. Set `judge: { url, model }`, or SYMGRAFT_JUDGE_URL and SYMGRAFT_JUDGE_MODEL.",
    );
  }
  const apiKey = (option?.apiKey || env.SYMGRAFT_JUDGE_KEY)?.trim();
  return endpointJudge({ url, apiKey, maxReplyMib: MAX_REPLY_MIB }, model);
}
