//! The exports for search by embeddings.

export!(passage_files: "PassageFilesRequest" => "PassageFile[]" = |engine, request| index::passages::passage_files(engine.view(), request));
export!(passages: "PassagesRequest" => "Passages" = |engine, request| index::passages::passages(engine.view(), request));
