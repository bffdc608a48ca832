// What the tests of actions share.
import { editsOf } from "../support/edits.mjs";

export const ts = editsOf("a.ts");
export const tsx = editsOf("a.tsx");
export const js = editsOf("a.js");

/** An operation with a `value`. */
export const on = (action, name, value, rest) => ({ action, name, value, ...rest });
/** An operation with a `newCode`. */
export const put = (action, name, newCode, rest) => ({ action, name, newCode, ...rest });
