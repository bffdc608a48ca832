//! The exports for patches, review and undo.

export!(patch_paths: "string" => "PatchPaths[]" = crate::changes::patch::patch_paths);
export!(plan_patch: "PatchRequest" => "Plan" = crate::changes::patch::plan_patch);
export!(plan_undo: "UndoRequest" => "Plan" = crate::changes::undo::plan_undo);
export!(review_file: "ReviewRequest" => "FileReview" = crate::changes::review::review_file);
export!(decode_text: "FileInput" => "string" = crate::changes::review::decode_text);
