//! The engine's half of each tool: a request in, a value out.

pub mod ast_edit;
pub mod outline;
pub mod read_code;
