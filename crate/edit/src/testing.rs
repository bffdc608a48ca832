//! The one helper of before/after tests: a file, an operation, and the file after it or the refusal.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

use std::panic::{AssertUnwindSafe, catch_unwind};

use symbols::{FileCache, FileInput};
use text::{ErrorCode, Result};

use crate::{Batch, Operation, Plan, actions, run};

pub use serde_json::{Value, json};

pub use crate::cases;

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
        let operation = &crate::arguments::understand(&mut batch, operation)?;
        let action = actions::of(language).find(|action| action.name == operation.action);
        run::run_action(
            &mut batch,
            operation,
            action.ok_or_else(|| ErrorCode::UnsupportedAction.error("no such action"))?,
        )?;
    }
    batch.finish()
}

/// Checks with a title each. All of them run, and the test fails with the titles of those that did not pass.
/// A row reads `"no such symbol": file.refuses("a = 1", named("remove", "b"), SymbolNotFound);`.
#[macro_export]
macro_rules! cases {
    ($($title:literal: $check:expr;)+) => {
        $crate::testing::run_cases(&[$(($title, &|| { $check; })),+])
    };
}

#[track_caller]
pub fn run_cases(cases: &[(&str, &dyn Fn())]) {
    let failed = cases.iter().filter(|(_, check)| catch_unwind(AssertUnwindSafe(check)).is_err());
    let titles: Vec<_> = failed.map(|(title, _)| title).collect();
    assert!(titles.is_empty(), "{} of {} cases failed: {titles:#?}", titles.len(), cases.len());
}

/// An operation on the file as a whole.
pub fn action(action: &str) -> Value {
    json!({ "action": action })
}

/// An operation with only a `name`.
pub fn named(action: &str, name: &str) -> Value {
    json!({ "action": action, "name": name })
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
pub fn at(index: i64, operation: Value) -> Value {
    operation.with("index", index)
}

pub trait WithField {
    /// The operation with one more field.
    fn with(self, field: &str, value: impl Into<Value>) -> Value;
}

impl WithField for Value {
    fn with(mut self, field: &str, value: impl Into<Value>) -> Value {
        self.as_object_mut().unwrap().insert(field.to_owned(), value.into());
        self
    }
}

/// What an edit or a refusal said.
pub struct Said {
    /// An edit's notes, or a refusal's message.
    messages: Vec<String>,
    warnings: Vec<String>,
}

impl Said {
    /// The words are in a note, a warning or the refusal.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let all = [self.messages.as_slice(), &self.warnings].concat();
        assert!(all.iter().any(|it| it.contains(words)), "no `{words}` in {all:?}");
        self
    }

    #[track_caller]
    pub fn warns(self, words: &str) {
        assert!(self.warnings.iter().any(|it| it.contains(words)), "no `{words}` in {:?}", self.warnings);
    }

    #[track_caller]
    pub fn quietly(self) {
        assert_eq!(self.warnings, [""; 0]);
    }
}

impl Fixture {
    /// `operation` may be an array, for a batch.
    fn plan(self, before: &str, operation: &Value) -> Result<Plan> {
        let read = |operation: &Value| serde_json::from_value(operation.clone().with("path", self.path)).unwrap();
        let operations = operation.as_array().map_or(std::slice::from_ref(operation), Vec::as_slice);
        let file = FileInput { path: self.path.to_owned(), bytes: Some(before.as_bytes().to_vec().into()), seen: None };
        (self.planner)(file, operations.iter().map(read).collect())
    }

    #[track_caller]
    pub fn edits(self, before: &str, operation: impl Into<Value>, after: &str) -> Said {
        let operation = operation.into();
        let plan = match self.plan(before, &operation) {
            Ok(plan) => plan,
            Err(error) => panic!("{operation} on {before:?} was refused. {:?}: {}", error.code, error.message),
        };
        let file = plan.files.first().unwrap();
        assert_eq!(String::from_utf8_lossy(file.bytes.as_ref().unwrap()), after, "{operation} on {before:?}");
        assert_eq!(file.changed, before != after, "`changed` of {operation} on {before:?}");
        Said { messages: plan.notes, warnings: plan.warnings }
    }

    #[track_caller]
    pub fn refuses(self, before: &str, operation: impl Into<Value>, code: ErrorCode) -> Said {
        let operation = operation.into();
        let error = match self.plan(before, &operation) {
            Ok(plan) => panic!("{operation} on {before:?} went through:\n{}", plan.diff),
            Err(error) => error,
        };
        assert_eq!(error.code, code, "{operation} on {before:?}: {}", error.message);
        Said { messages: vec![error.message], warnings: Vec::new() }
    }
}
