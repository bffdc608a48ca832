//! The exports for search by embeddings.
