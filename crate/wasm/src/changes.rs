//! The exports for patches, codemods, review and undo.

export!(patch_paths: "string" => "PatchPaths[]" = |_, patch| edit::patch::patch_paths(patch));
export!(plan_patch: "PatchRequest" => "Plan" = |engine, request| ide::patch::plan_patch(&mut engine.files, None, request));
export!(plan_patch_in_project: "PatchRequest" => "Plan" = |engine, request| ide::patch::plan_patch(&mut engine.files, Some(&engine.project), request));
export!(plan_replace: "ReplaceRequest" => "Plan" = |engine, request| ide::codemod::plan_replace(&mut engine.files, None, request));
export!(plan_replace_in_project: "ReplaceRequest" => "Plan" = |engine, request| ide::codemod::plan_replace(&mut engine.files, Some(&engine.project), request));
export!(plan_undo: "UndoRequest" => "Plan" = |engine, request| edit::undo::plan_undo(&mut engine.files, request));
export!(review_file: "ReviewRequest" => "FileReview" = |engine, request| ide::review::review_file(&mut engine.files, request));
export!(guard_unsaved: "UnsavedRequest" => "Guarded" = |engine, request| symbols::unsaved::guard_unsaved(&mut engine.files, request));
export!(decode_text: "FileInput" => "string" = |_, file| ide::review::decode_text(file));
