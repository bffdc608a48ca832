// Judges `code_search` statements with one of the editor's language models, once the user has agreed.
import * as vscode from "vscode";
import { throwIfCancelled } from "../../sdk/src/base/errors.js";
import { promptJudge } from "../../sdk/src/services/search/judge/prompt.js";
import type { Judge } from "../../sdk/src/services/search/judge/types.js";
import { ask } from "./consent/question.js";
import { settings } from "./settings.js";
import { Queue } from "./wait.js";

const JUSTIFICATION = "Symgraft asks the model whether functions that a search found fit the agent's statements.";

export class ModelJudge implements vscode.Disposable {
  /** The model to use, or why there is none. */
  #model: vscode.LanguageModelChat | string = "no language model was chosen";
  /** The user's answers in this window, by model. */
  readonly #answers = new Map<string, boolean>();
  readonly #questions = new Queue();
  readonly #watching = vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration("symgraft.judge")) this.#answers.clear();
  });

  /** If it throws, the statement is `unknown` and the search names the cause. */
  readonly judge: Judge = promptJudge(async ({ system, user }, signal) => {
    const model = this.#model;
    if (typeof model === "string") throw new Error(model);
    throwIfCancelled(signal);
    const source = new vscode.CancellationTokenSource();
    const cancel = (): void => source.cancel();
    signal.addEventListener("abort", cancel);
    try {
      // The stable API has no system role.
      const messages = [system, user].map((text) => vscode.LanguageModelChatMessage.User(text));
      const response = await model.sendRequest(messages, { justification: JUSTIFICATION }, source.token);
      let text = "";
      for await (const piece of response.text) text += piece;
      return text;
    } finally {
      signal.removeEventListener("abort", cancel);
      source.dispose();
    }
  });

  /** Call it before a search, since the judge's own time limit would run out while the user thinks. */
  prepare(signal: AbortSignal): Promise<void> {
    return this.#questions.run(async () => {
      this.#model = await this.#choose(signal);
    });
  }

  dispose(): void {
    this.#watching.dispose();
  }

  async #choose(signal: AbortSignal): Promise<vscode.LanguageModelChat | string> {
    if (settings.judge() === "never") return "the setting symgraft.judge allows no language model";
    const wanted = settings.judgeModel();
    const models = await Promise.resolve(vscode.lm.selectChatModels()).catch(() => []);
    const model = models.find(({ id, family }) => !wanted || wanted === id || wanted === family);
    if (!model) return wanted ? `the editor has no language model ${wanted}` : "the editor has no language model";
    if (settings.judge() === "always") return model;
    const key = `${model.vendor}/${model.id}`;
    if (!this.#answers.has(key)) {
      const title = `Send code to ${model.name} to judge a search?`;
      const detail =
        "The agent's search has statements that only a language model can decide. Each function that it found is sent whole, and counts as a request on your plan. If you cancel, the agent reviews them itself. Your answer holds for this window.";
      this.#answers.set(
        key,
        Boolean(await ask({ title, detail, fileName: "Question.txt", answers: ["Send"] }, signal)),
      );
    }
    return this.#answers.get(key) ? model : "the user declined to send code to a language model";
  }
}
