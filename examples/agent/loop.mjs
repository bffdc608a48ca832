// An agent loop: the model asks for tools, the workspace runs them, and the model reads their text.
import { openAITools } from "symgraft";

const INSTRUCTIONS =
  "You are a coding agent. Find code with repo_map or outline, and edit it by symbol with ast_edit. Review your changes, then say what you did.";

/**
 * `model` takes `{ messages, tools }` in the form of OpenAI's Chat Completions, and gives the assistant's message.
 * Returns the model's last words.
 */
export async function runAgent({ workspace, tools, model, task, maxTurns = 30, onCall = () => {} }) {
  const messages = [
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content: task },
  ];
  for (let turn = 0; turn < maxTurns; turn++) {
    const reply = await model({ messages, tools: openAITools(tools) });
    messages.push(reply);
    if (!reply.tool_calls?.length) return reply.content;
    for (const { id, function: wanted } of reply.tool_calls) {
      // A call never throws. An unknown tool or bad JSON comes back as text from which the model can recover.
      const result = await workspace.call(wanted.name, wanted.arguments || "{}");
      onCall(wanted, result);
      messages.push({ role: "tool", tool_call_id: id, content: result.text });
    }
  }
  throw new Error(`The model did not finish in ${maxTurns} turns.`);
}
