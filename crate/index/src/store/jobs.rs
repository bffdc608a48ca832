//! Parsing as jobs of bytes, which the SDK takes to any engine, on any thread.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use symbols::Document;
use symbols::skim::Skim;
use syntax::language;
use text::{Error, Result};
use tsify::Tsify;

use super::{Indexed, Outcome, record};
use crate::View;
use crate::facts::Facts;

/// Each file's path and text.
type Job<'a> = Vec<(&'a str, &'a str)>;

pub fn make(view: View, paths: Vec<String>) -> Result<ByteBuf> {
    let job: Option<Job> = paths.iter().map(|path| Some((path.as_str(), &*view.project.get(path)?.text))).collect();
    record::encode(&job.ok_or_else(|| Error::internal("a job's file is gone"))?).map(ByteBuf::from)
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct JobResult {
    pub path: String,
    #[tsify(type = "Uint8Array", optional)]
    pub payload: Option<ByteBuf>,
    #[tsify(optional)]
    pub failure: Option<String>,
}

/// `parse` gets the path and the text of a file that needs a tree. It is the caller's, since only the caller has a
/// clock to limit it by.
pub fn run(job: &[u8], parse: impl Fn(&str, &str) -> Result<Document>) -> Result<Vec<JobResult>> {
    let job: Job = postcard::from_bytes(job).map_err(|_| Error::internal("a job is damaged"))?;
    let index = |(path, text): (&str, &str)| {
        let skim = |language| Some(Facts::of_skim(text, language, &Skim::of(path, text, language)?));
        let skimmed = language::of_file(path, text).and_then(skim);
        let facts = skimmed.map_or_else(|| parse(path, text).map(|document| Facts::of_tree(&document)), Ok);
        let payload = facts.and_then(|facts| record::encode(&facts));
        let failure = payload.as_ref().err().and_then(|error| error.message.split(". ").next()).map(str::to_owned);
        JobResult { path: path.to_owned(), payload: payload.ok().map(ByteBuf::from), failure }
    };
    Ok(job.into_iter().map(index).collect())
}

pub fn take_results(view: View, results: Vec<JobResult>) -> Result<()> {
    for JobResult { path, payload, failure } in results {
        let Some(file) = view.file(&path) else { continue };
        let known = payload.and_then(|payload| Indexed::decode(&payload)).zip(language::of_file(&path, &file.text));
        let failed = || Outcome::Failed(failure.unwrap_or_else(|| "its symbols could not be read".to_owned()));
        let outcome = known.map_or_else(failed, |(indexed, language)| Outcome::Indexed(indexed, language));
        file.derived.entry.outcome.get_or_init(|| outcome);
    }
    Ok(())
}
