//! The one helper of before/after tests: a file, an operation, and the file after it or the refusal.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

use serde_json::Value;
pub use serde_json::json;
use symbols::file::{FileCache, FileInput};
use text::error::{ErrorCode, Result};

use crate::batch::Plan;
use crate::{Batch, Operation, actions, run};

/// Plans the operations on the file.
pub type Planner = fn(FileInput, Vec<Operation>) -> Result<Plan>;

#[derive(Clone, Copy)]
pub struct Fixture {
    pub path: &'static str,
    pub planner: Planner,
}

/// The shared actions alone, as a language that is only data has them.
pub const fn shared(path: &'static str) -> Fixture {
    Fixture { path, planner: plan_shared }
}

fn plan_shared(file: FileInput, operations: Vec<Operation>) -> Result<Plan> {
    let (mut cache, language) = (FileCache::default(), syntax::language::require(&file.path)?);
    let mut batch = Batch::new(&mut cache, vec![file]);
    for operation in &operations {
        let action = actions::of(language).find(|action| action.name == operation.action);
        run::run_action(
            &mut batch,
            operation,
            action.ok_or_else(|| ErrorCode::UnsupportedAction.error("no such action"))?,
        )?;
    }
    batch.finish()
}

/// An operation with a `value`.
pub fn on(action: &str, name: &str, value: &str) -> Value {
    json!({ "action": action, "name": name, "value": value })
}

/// An operation with a `newCode`.
pub fn put(action: &str, name: &str, code: &str) -> Value {
    json!({ "action": action, "name": name, "newCode": code })
}

/// The operation with an `index`.
pub fn at(index: i64, mut operation: Value) -> Value {
    operation.as_object_mut().unwrap().insert("index".to_owned(), index.into());
    operation
}

/// What a successful edit said.
pub struct Said(Plan);

impl Said {
    #[track_caller]
    pub fn warns(self, words: &str) {
        assert!(self.0.warnings.iter().any(|it| it.contains(words)), "no `{words}` in {:?}", self.0.warnings);
    }

    #[track_caller]
    pub fn quietly(self) {
        assert_eq!(self.0.warnings, [""; 0]);
    }
}

impl Fixture {
    /// `operation` may be an array, for a batch.
    fn plan(self, before: &str, operation: Value) -> Result<Plan> {
        let read = |mut operation: Value| {
            operation.as_object_mut().unwrap().insert("path".to_owned(), self.path.into());
            serde_json::from_value(operation).unwrap()
        };
        let operations = if let Value::Array(all) = operation { all } else { vec![operation] };
        let file = FileInput { path: self.path.to_owned(), bytes: Some(before.as_bytes().to_vec().into()), seen: None };
        (self.planner)(file, operations.into_iter().map(read).collect())
    }

    #[track_caller]
    pub fn edits(self, before: &str, operation: Value, after: &str) -> Said {
        let plan = match self.plan(before, operation) {
            Ok(plan) => plan,
            Err(error) => panic!("{:?}: {}", error.code, error.message),
        };
        let bytes = plan.files.first().and_then(|file| file.bytes.as_ref()).unwrap();
        assert_eq!(String::from_utf8_lossy(bytes), after);
        Said(plan)
    }

    #[track_caller]
    pub fn refuses(self, before: &str, operation: Value, code: ErrorCode) {
        match self.plan(before, operation) {
            Ok(plan) => panic!("it went through:\n{}", plan.diff),
            Err(error) => assert_eq!(error.code, code, "{}", error.message),
        }
    }
}
