// What every CodeMirror view on the page shares.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { python } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { languageOf } from "../../../sdk/src/engine/languages.js";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.self], color: "var(--keyword)" },
  { tag: [tags.string, tags.regexp], color: "var(--string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--number)" },
  { tag: [tags.typeName, tags.className], color: "var(--type)" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.definition(tags.propertyName)],
    color: "var(--function)",
  },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** By the engine's id of a language. One that is not here is shown plain. */
const MODES: Record<string, () => Extension> = {
  typescript: () => javascript({ typescript: true }),
  tsx: () => javascript({ typescript: true, jsx: true }),
  javascript: () => javascript({ jsx: true }),
  python,
};

function language(path: string): Extension {
  return /\.json$/i.test(path) ? json() : (MODES[languageOf(path)?.id ?? ""]?.() ?? []);
}

export function codeOf(path: string, label = path): Extension {
  return [
    language(path),
    syntaxHighlighting(colours),
    highlightSpecialChars(),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

/** Tab is left to move the focus, and Mod-Enter to run the call. */
export const typing: Extension = [
  history(),
  indentOnInput(),
  bracketMatching(),
  keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
];
