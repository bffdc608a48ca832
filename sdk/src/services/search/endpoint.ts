// Requests to an OpenAI-compatible endpoint, through the `openai` package, which is loaded by the first of them.

const RETRIES = 3;
const MAX_RETRY_AFTER_MS = 10_000;
const MIB = 1024 * 1024;
/** The key, the model or the URL is wrong. */
const MISCONFIGURED = [401, 403, 404];

export interface Endpoint {
  /** The whole URL, such as that of chat completions. */
  url: URL;
  apiKey: string | undefined;
  maxReplyMib: number;
  retries?: number;
}

/** Other requests would fail in the same way. */
export class EndpointUnusable extends Error {}

/** The URL of `route`, from an http(s) base or from that URL itself. */
export function endpointUrl(given: string | undefined, route: string): URL | undefined {
  const url = given && URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  url.pathname = url.pathname.replace(new RegExp(`(/${route})?/*$`), `/${route}`);
  return url;
}

/** The package would sleep for as long as it is asked to, and no signal wakes it. */
function cappedRetryAfter(asked: string | null): Record<string, string> {
  const ms = Number(asked || Number.NaN) * 1000 || Date.parse(asked ?? "") - Date.now();
  if (Number.isNaN(ms)) return {};
  return { "retry-after-ms": String(Math.min(Math.max(ms, 1), MAX_RETRY_AFTER_MS)) };
}

/** Stops soon after `limit` bytes. */
async function readUpTo({ body }: Response, limit: number): Promise<Blob> {
  const reader = body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= limit; ) {
    const chunk = (await reader?.read())?.value;
    if (!chunk) break;
    chunks.push(chunk);
    size += chunk.length;
  }
  await reader?.cancel();
  return new Blob(chunks);
}

/**
 * One attempt. It sends none of the package's headers, since those take keys and organisations from OPENAI_* variables
 * that are meant for another endpoint. It reads the body too, so that a reset in the middle of it is retried.
 */
async function attempt({ url, apiKey, maxReplyMib }: Endpoint, init: RequestInit | undefined): Promise<Response> {
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  // A redirect would send the code somewhere that nobody configured.
  const response = await fetch(url, { ...init, headers, redirect: "manual" });
  if (response.ok) return new Response(await readUpTo(response, maxReplyMib * MIB));
  // An error's text could quote the key. A browser hides a redirect's status.
  await response.body?.cancel();
  const retryAfter = cappedRetryAfter(response.headers.get("retry-after"));
  return new Response(null, { status: response.status || 302, headers: retryAfter });
}

/** The reply's JSON. What it throws has a message that can be shown. */
export async function postJson(endpoint: Endpoint, body: object, signal: AbortSignal): Promise<unknown> {
  const { OpenAI } = await import("openai");
  const client = new OpenAI({
    baseURL: endpoint.url.origin,
    apiKey: "set by each attempt",
    fetch: (_, init) => attempt(endpoint, init),
    maxRetries: endpoint.retries ?? RETRIES,
    // Its log would go to standard output, which MCP needs.
    logLevel: "off",
    dangerouslyAllowBrowser: true,
  });
  const response = await client
    .post(endpoint.url.pathname, { body, signal })
    .asResponse()
    .catch((error: unknown) => {
      if (error instanceof OpenAI.APIConnectionError) throw new EndpointUnusable("the endpoint could not be reached");
      if (!(error instanceof OpenAI.APIError) || !error.status) throw error;
      const message = `the endpoint answered HTTP ${error.status}`;
      if (!MISCONFIGURED.includes(error.status)) throw new Error(message);
      throw new EndpointUnusable(`${message}; check its URL, model and key`);
    });
  const reply = await response.blob();
  if (reply.size > endpoint.maxReplyMib * MIB) {
    throw new Error(`the endpoint's reply is larger than ${endpoint.maxReplyMib} MiB`);
  }
  try {
    return JSON.parse(await reply.text());
  } catch {
    throw new Error("the endpoint's reply is not JSON");
  }
}
