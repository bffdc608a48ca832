import { findReferences } from "./find-references.js";

export const graphTools = { find_references: findReferences };
