// What every CodeMirror view on the page shares.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { php } from "@codemirror/lang-php";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { c, cpp, csharp, java, kotlin } from "@codemirror/legacy-modes/mode/clike";
import { go } from "@codemirror/legacy-modes/mode/go";
import { ruby } from "@codemirror/legacy-modes/mode/ruby";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { shell } from "@codemirror/legacy-modes/mode/shell";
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

/** By the engine's id of a language, and made when a file needs it. One that is not here is shown plain. */
const MODES: Record<string, () => Extension> = {
  typescript: () => javascript({ typescript: true }),
  tsx: () => javascript({ typescript: true, jsx: true }),
  javascript: () => javascript({ jsx: true }),
  python,
  php,
  ...Object.fromEntries(
    Object.entries({ go, rust, java, kotlin, c_sharp: csharp, c, cpp, ruby, bash: shell }).map(([id, mode]) => [
      id,
      () => StreamLanguage.define(mode),
    ]),
  ),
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
  // Checkers of accessibility do not know that editable content takes the focus.
  EditorView.contentAttributes.of({ tabindex: "0" }),
  history(),
  indentOnInput(),
  bracketMatching(),
  keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
];
