// A language model that follows a script, and a chat participant that runs the usual agent loop on it.
import * as vscode from "vscode";

const { LanguageModelChatMessage: Message, LanguageModelTextPart: Text, LanguageModelToolCallPart: ToolCall } = vscode;

const MODEL = {
  id: "scripted",
  name: "Scripted model",
  family: "scripted",
  version: "1",
  maxInputTokens: 100_000,
  maxOutputTokens: 4000,
  capabilities: { toolCalling: true },
  isDefault: true,
  isUserSelectable: true,
};

function textOf(parts) {
  return parts.map((part) => part.value ?? "").join("");
}

export class ScriptedChat {
  /** The model's answer to a request without tools. */
  answer = () => "";
  /** The requests without tools so far, as text. */
  questions = [];
  #steps = [];
  #finish;

  /** Until this is called, the editor has no model. */
  install() {
    this.installed ??= [
      vscode.lm.registerLanguageModelChatProvider("scripted", {
        provideLanguageModelChatInformation: () => [MODEL],
        provideTokenCount: async (_, text) => String(text).length,
        provideLanguageModelChatResponse: async (_, messages, { tools }, progress) =>
          this.#respond(messages, tools, progress),
      }),
      vscode.chat.createChatParticipant("driver.agent", (request, _, stream, token) =>
        this.#loop(request, stream, token).then(this.#finish, (error) => this.#finish([`threw ${error.stack}`])),
      ),
    ];
    return vscode.lm.selectChatModels({ vendor: "scripted" });
  }

  /** Types a prompt into the chat. Each step is `{ say?, tool?, input? }`. Gives each tool's result. */
  async converse(query, steps) {
    await this.install();
    this.#steps = [...steps];
    const finished = new Promise((resolve) => {
      this.#finish = resolve;
    });
    await vscode.commands.executeCommand("workbench.action.chat.open", { query, mode: "agent" });
    return finished;
  }

  #respond(messages, tools, progress) {
    if (!tools?.length) {
      this.questions.push(messages.map((message) => textOf(message.content)).join("\n"));
      return progress.report(new Text(this.answer(this.questions.at(-1))));
    }
    const { say, tool, input } = this.#steps.shift() ?? {};
    if (say) progress.report(new Text(say));
    if (!tool) return;
    if (!tools.some(({ name }) => name === tool)) throw new Error(`The model was not offered ${tool}.`);
    progress.report(new ToolCall(`call-${Date.now()}`, tool, input));
  }

  async #loop({ prompt, model, toolInvocationToken }, stream, token) {
    const tools = vscode.lm.tools.filter(({ tags }) => tags.includes("symgraft"));
    const messages = [Message.User(prompt)];
    const results = [];
    for (;;) {
      let call;
      for await (const part of (await model.sendRequest(messages, { tools }, token)).stream) {
        if (part instanceof ToolCall) call = part;
        else stream.markdown(part.value);
      }
      if (!call) return results;
      const { content } = await vscode.lm
        .invokeTool(call.name, { input: call.input, toolInvocationToken }, token)
        .then(undefined, (error) => ({ content: [new Text(`threw ${error.name}`)] }));
      results.push(textOf(content));
      messages.push(
        Message.Assistant([call]),
        Message.User([new vscode.LanguageModelToolResultPart(call.callId, content)]),
      );
    }
  }
}
