//! Where Python steps into the shared actions.

use edit::actions::parameters::{NewParameter, Signature};
use edit::hooks::Hooks;
use edit::{Change, Target};
use symbols::Document;
use symbols::references::Finder;
use text::error::Result;

use super::{docstring, parameters};
use crate::python::references::PythonFinder;

pub struct Python;

impl Hooks for Python {
    fn insert_parameter(&self, signature: &Signature, position: usize, new: &NewParameter) -> Result<(Change, String)> {
        Ok((parameters::insert(signature, position, new)?, new.code.to_owned()))
    }

    fn remove_parameter(&self, signature: &Signature, index: usize) -> Result<Change> {
        parameters::remove(signature, index)
    }

    fn parameter_use(&self, target: &Target, name: &str) -> Option<usize> {
        parameters::first_use(target, name)
    }

    fn finder<'a>(&self, document: &'a Document) -> Box<dyn Finder<'a> + 'a> {
        Box::new(PythonFinder::new(document))
    }

    fn carry_over(&self, target: &Target, code: String) -> Result<(String, Change)> {
        docstring::carry_over(target, code)
    }
}
