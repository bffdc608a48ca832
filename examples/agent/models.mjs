// Two models for the loop: a real one, and a script that needs no key.

/** Any server with OpenAI's Chat Completions. */
export function chatModel({ url, name, key }) {
  return async (request) => {
    const response = await fetch(`${url.replace(/\/$/, "")}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model: name, ...request }),
    });
    if (!response.ok) throw new Error(`The model's server answered ${response.status}: ${await response.text()}`);
    return (await response.json()).choices[0].message;
  };
}

export const SCRIPTED_TASK = "A discount over 100% must not make the price negative.";

/** Each `yield` is a tool call, and gives back the text that a model would read. */
function* script() {
  const path = "src/pricing.ts";
  const outline = yield ["outline", { path }];
  const name = /\w*Discount/.exec(outline)[0];
  yield ["read_code", { path, name }];
  const edit = { path, action: "set_body", name, newCode: "return Math.max(0, amount - percentOf(amount, percent);" };
  let answer = yield ["ast_edit", edit];
  if (answer.startsWith("syntax_error")) {
    answer = yield ["ast_edit", { ...edit, newCode: edit.newCode.replace(";", ");") }];
  }
  yield ["review_changes", {}];
  return answer.startsWith("Changed") ? `${name} now stops at zero.` : `I could not change ${name}.`;
}

/** Does `SCRIPTED_TASK` on examples/shop, with one slip on the way. */
export function scriptedModel() {
  const turns = script();
  return async ({ messages }) => {
    const { done, value } = turns.next(messages.at(-1).content);
    if (done) return { role: "assistant", content: value };
    const wanted = { name: value[0], arguments: JSON.stringify(value[1]) };
    return { role: "assistant", tool_calls: [{ id: `call_${messages.length}`, type: "function", function: wanted }] };
  };
}
