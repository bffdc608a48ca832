// `code_search`, which needs the user's consent before its statements go to a model.
import type { ModelJudge } from "../judge.js";
import { type Handler, runInOrder } from "./call.js";

export function searchHandler(judge: ModelJudge): Handler {
  return {
    run: (call) =>
      runInOrder(call, async () => {
        const { conditions, context } = call.input as { conditions?: { statement?: string }[]; context?: object };
        if (context && conditions?.some((condition) => condition.statement)) await judge.prepare(call.signal);
        return call;
      }),
  };
}
