//! Patches, review and undo.
