//! The exports for patches, review and undo.
