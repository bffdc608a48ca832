//! The uses of a Python symbol, with the language server's word on those that syntax cannot decide.

use symbols::Symbol;
use text::Result;
use text::question::Meaning;
use workspace::inquiry::{Inquiry, Spot};

use super::{Module, Modules, Uses};

const IN_UNION: &str = "the object may also be of another class, whose member of this name is not changed";

impl<'a> Modules<'a> {
    /// As `uses`, with what the server can tell.
    pub fn typed_uses(&self, module: &Module<'a>, symbol: &Symbol, follows_aliases: bool) -> Result<Uses<'a>> {
        let name = symbol.name.as_ref().unwrap_or(&symbol.node);
        self.settle(self.uses(module, symbol, follows_aliases), (module.path, name.start))
    }

    /// `subject` is the symbol's name. A server is asked only if some uses are uncertain.
    pub fn settle(&self, mut uses: Uses<'a>, subject: Spot) -> Result<Uses<'a>> {
        let (mut known, mut doubts) = (Vec::new(), Vec::new());
        for (&path, file) in &uses.files {
            known.extend(file.sure.iter().map(|span| (path, span.start)));
            doubts.extend(file.uncertain.iter().map(|(span, _)| (path, span.start)));
        }
        if doubts.is_empty() {
            return Ok(uses);
        }
        let inquiry = Inquiry { subject, known, doubts, ..Inquiry::default() };
        let mut meanings = inquiry.ask(self.sources)?.into_iter().flat_map(|reply| reply.meanings);
        for file in uses.files.values_mut() {
            for (span, reason) in std::mem::take(&mut file.uncertain) {
                match meanings.next().unwrap_or(Meaning::Unknown) {
                    Meaning::Subject => file.sure.push(span),
                    Meaning::Shared => file.uncertain.push((span, IN_UNION)),
                    Meaning::Unknown => file.uncertain.push((span, reason)),
                    Meaning::Other => {}
                }
            }
        }
        Ok(uses.sorted())
    }
}
