//! The few kinds of change that actions are made of.

pub mod fragment;
pub mod lines;
pub mod list;
