// The page's end of the worker.
import source from "built:worker";
import type { Reply, Request, Requests } from "./protocol.js";

// From a blob, since a page that is opened as a file may not start a worker from another file.
const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
const waiting = new Map<number, (reply: Reply) => void>();
let nextId = 0;
let failure: string | undefined;

worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data));
worker.addEventListener("error", ({ message }) => {
  failure = `The engine stopped (${message || "its worker did not start"}). Reload the page.`;
  for (const [id, settle] of waiting) settle({ id, error: failure });
});

export async function ask<Method extends keyof Requests>(
  method: Method,
  ...args: Parameters<Requests[Method]>
): Promise<Awaited<ReturnType<Requests[Method]>>> {
  if (failure) throw new Error(failure);
  const id = nextId++;
  const { value, error } = await new Promise<Reply>((settle) => {
    waiting.set(id, settle);
    worker.postMessage({ id, method, args } satisfies Request);
  });
  waiting.delete(id);
  if (error !== undefined) throw new Error(error);
  return value as Awaited<ReturnType<Requests[Method]>>;
}
