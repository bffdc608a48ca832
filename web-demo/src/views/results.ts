// The steps that just ran, each with the exact text that a model would get.

import { plural } from "../../../sdk/src/base/text.js";
import { tools } from "../../../sdk/src/tools/index.js";
import type { Outcome } from "../steps.js";
import { element, empty, span } from "./dom.js";

function effect({ step, changes, report }: Outcome): string | false {
  if (step.kind === "call" && tools.find(({ name }) => name === step.tool)?.readOnly) return false;
  return changes.length === 0 || report?.written === false
    ? "no file changed"
    : `${plural(changes.length, "file")} changed`;
}

function facts(outcome: Outcome): string {
  const { report, text } = outcome;
  const time = report && `${report.milliseconds.toFixed(report.milliseconds < 100 ? 1 : 0)} ms`;
  return [effect(outcome), time, report && plural(text.length, "character")].filter(Boolean).join(" · ");
}

function card(outcome: Outcome): HTMLElement {
  const { step, status, text } = outcome;
  const heading = element(
    "header",
    {},
    span(status === "ok" ? "badge ok" : "badge refused", status),
    element("h3", {}, step.label),
    element("code", {}, step.kind === "call" ? step.tool : "not a Symgraft tool"),
    span("facts", facts(outcome)),
  );
  return element("li", { className: "step" }, heading, element("pre", {}, text));
}

/** A step that only sets the scene takes one line. A read opens to show its text. */
function aside({ step, text }: Outcome): HTMLElement {
  if (step.kind !== "call") return element("li", { className: "scene" }, element("p", {}, step.label));
  const summary = element("summary", {}, step.label, element("code", {}, step.tool));
  return element("li", { className: "scene" }, element("details", {}, summary, element("pre", {}, text)));
}

export function showResults(list: HTMLElement, outcomes: Outcome[]): void {
  const isPoint = (outcome: Outcome): boolean => outcome === outcomes.at(-1) || outcome.step.kind === "string edit";
  list.replaceChildren(...outcomes.map((outcome) => (isPoint(outcome) ? card(outcome) : aside(outcome))));
  if (outcomes.length === 0) list.append(element("li", {}, empty("Run a tool to see its answer here.")));
}
