//! The repo map and the searches.
