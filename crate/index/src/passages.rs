//! The text of each unit, as an embedder gets it.
