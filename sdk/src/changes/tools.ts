import { applyPatch } from "./apply-patch.js";
import { reviewChanges } from "./review.js";
import { undo } from "./undo.js";

export const changeTools = { apply_patch: applyPatch, review_changes: reviewChanges, undo };
