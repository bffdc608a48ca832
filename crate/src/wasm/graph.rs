//! The exports for the module graph.
