// Inputs that the fuzzers found, cut down.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

