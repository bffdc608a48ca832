//! The exports for the index and its searches.
