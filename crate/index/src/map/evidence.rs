//! What the rest of the project says of each subject, and so what each is worth.

use smallvec::SmallVec;

use super::definers::{Definer, Definers, Meanings};
use super::guides::Guides;
use super::layout::Position;
use crate::store::Source;

/// A file is reached through at most this many gateways.
const MAX_GATEWAYS: usize = 16;
/// What a use counts for when the user does not import the very file.
const INDIRECT: f32 = 0.5;

#[derive(Clone, Copy, Default)]
struct Evidence {
    /// Files of the core that use it.
    users: f32,
    /// Tests and examples that do.
    outside_users: f32,
    subtypes: f32,
    /// Other files whose comments mention it.
    comments: f32,
    readme: f32,
    pages: f32,
    /// 1 if an outermost gateway exports it, and less for one further in.
    exposure: f32,
}

impl Evidence {
    /// A product, so that what many kinds of evidence agree on beats what is only used everywhere.
    fn weight(&self) -> f32 {
        let told = (1.0 + self.readme) * (1.0 + self.comments) * (1.0 + 2.0 * self.exposure);
        let used = (1.0 + self.users) * (1.0 + self.outside_users) * (1.0 + self.pages) * (1.0 + self.subtypes).sqrt();
        told * used.sqrt()
    }
}

pub struct Survey<'a, 'b> {
    sources: &'b [Source<'a>],
    imports: &'b [Vec<usize>],
    positions: &'b [Position],
    definers: Definers<'a>,
    /// By place, the gateways through which the file is reached.
    gateways: Vec<SmallVec<[usize; 2]>>,
    /// By place, the last file that was read and that imports it.
    importer: Vec<usize>,
    /// By subject.
    evidence: Vec<Evidence>,
}

pub struct Findings {
    /// By place, what each of its subjects is worth.
    pub worths: Vec<Box<[f32]>>,
    /// By place, the other files whose names it uses, once for each name.
    pub links: Vec<Vec<usize>>,
}

fn gateways(imports: &[Vec<usize>], positions: &[Position]) -> Vec<SmallVec<[usize; 2]>> {
    let mut nearest = vec![SmallVec::<[usize; 2]>::new(); imports.len()];
    for (gateway, (imported, _)) in imports.iter().zip(positions).enumerate().filter(|(_, (_, it))| it.is_gateway) {
        for &place in imported {
            nearest.get_mut(place).filter(|it| it.len() < MAX_GATEWAYS).into_iter().for_each(|it| it.push(gateway));
        }
    }
    let with_outer = |own: &SmallVec<[usize; 2]>| {
        let (mut all, mut done) = (own.clone(), 0);
        while let Some(outer) = all.get(done).and_then(|&it| nearest.get(it)).filter(|_| all.len() < MAX_GATEWAYS) {
            let new: SmallVec<[usize; 2]> = outer.iter().copied().filter(|it| !all.contains(it)).collect();
            all.extend(new);
            done += 1;
        }
        all
    };
    nearest.iter().map(with_outer).collect()
}

fn has_wildcard(source: &Source) -> bool {
    ["export *", "import *", "::*"].iter().any(|wildcard| source.file.text.contains(wildcard))
}

fn is_akin(one: &Source, other: &Source) -> bool {
    let family = &one.language.spec.family;
    std::ptr::eq(one.language, other.language) || family.is_some() && *family == other.language.spec.family
}

impl<'a, 'b> Survey<'a, 'b> {
    pub fn new(sources: &'b [Source<'a>], imports: &'b [Vec<usize>], positions: &'b [Position]) -> Self {
        let definers = Definers::new(sources, positions);
        let (importer, evidence) = (vec![usize::MAX; sources.len()], vec![Evidence::default(); definers.count()]);
        Self { sources, imports, positions, definers, gateways: gateways(imports, positions), importer, evidence }
    }

    fn position(&self, place: usize) -> Position {
        self.positions.get(place).copied().unwrap_or_default()
    }

    fn in_core(&self, name: u32) -> impl Iterator<Item = Definer<'a>> {
        self.definers.named(name).filter(|it| !self.position(it.place).is_peripheral)
    }

    /// What the name means in the file that is being read, and how surely.
    fn meanings(&self, user: usize, source: &Source, name: u32) -> (Meanings<'a>, f32) {
        let is_imported = |place: usize| self.importer.get(place) == Some(&user);
        let mut found = Meanings::new();
        for it in self.definers.named(name).filter(|it| it.place != user || it.subject.is_declared) {
            if it.place == user {
                return (Meanings::from_elem(it, 1), 1.0);
            }

            found.extend(is_imported(it.place).then_some(it));
        }
        // Where imports name packages, the names have decided what a file imports.
        if !found.is_empty() || source.is_in_package_folder() || source.declares_packages() {
            return (found, 1.0);
        }
        if source.subject_named(name).is_some() {
            return (found, 0.0);
        }
        let is_exported = |it: &Definer| self.evidence.get(it.number).is_some_and(|it| it.exposure > 0.0);
        found.extend(self.in_core(name).filter(|it| {
            (it.subject.is_distinctive || is_exported(it) || self.position(user).is_gateway)
                && self.gateways.get(it.place).is_some_and(|all| all.iter().any(|&it| is_imported(it)))
        }));
        if !found.is_empty() {
            let is_distinctive = found.iter().all(|it| it.subject.is_distinctive);
            return (found, if is_distinctive { 1.0 } else { INDIRECT });
        }
        // A global, or an import that could not be resolved, such as an example's of the package's own name.
        let is_reachable = |it: &Definer| self.sources.get(it.place).is_some_and(|it| is_akin(it, source));
        found.extend(self.in_core(name).filter(|it| it.subject.is_distinctive && is_reachable(it)));
        (found, INDIRECT)
    }

    /// Shares `amount` among the subjects that may be meant, by their merit.
    fn credit(&mut self, meanings: &[Definer], amount: f32, field: fn(&mut Evidence) -> &mut f32) {
        let is_declared = meanings.iter().any(|it| it.subject.is_declared);
        let meant = || meanings.iter().filter(|it| it.subject.is_declared || !is_declared);
        let total: f32 = meant().map(|it| it.subject.merit.powi(2)).sum();
        for it in meant() {
            let share = it.subject.merit.powi(2) / total;
            self.evidence.get_mut(it.number).into_iter().for_each(|evidence| *field(evidence) += amount * share);
        }
    }

    fn expose(&mut self, number: usize, exposure: f32) {
        self.evidence.get_mut(number).into_iter().for_each(|it| it.exposure = it.exposure.max(exposure));
    }

    /// A gateway that imports a file and names nothing in it exports all of it.
    fn expose_wildcards(&mut self, gateway: usize, links: &[usize], exposure: f32) {
        let imported = self.imports.get(gateway).into_iter().flatten();
        let mut named = links.to_vec();
        named.sort_unstable();
        for &place in imported.filter(|place| named.binary_search(place).is_err()) {
            let public: Vec<Definer> = self.definers.in_file(place).filter(|it| it.subject.is_public).collect();
            public.iter().for_each(|it| self.expose(it.number, exposure));
        }
    }

    /// Returns the files whose names it uses. `exposure` is that of what it exports, if it is a gateway.
    fn read(&mut self, user: usize, source: &Source, exposure: f32) -> Vec<usize> {
        for &place in self.imports.get(user).into_iter().flatten() {
            self.importer.get_mut(place).into_iter().for_each(|it| *it = user);
        }
        let (is_peripheral, mut links) = (self.position(user).is_peripheral, Vec::new());
        // Both lists are sorted. Passing over its own names saves most look-ups, which miss the processor's cache.
        let mut own = source.subjects().iter().filter(|it| it.is_declared).map(|it| it.name).peekable();
        for &name in source.facts.names.iter() {
            while own.next_if(|&it| it < name).is_some() {}
            if own.peek() == Some(&name) || !self.definers.has(name) {
                continue;
            }
            let (meanings, certainty) = self.meanings(user, source, name);

            links.extend(meanings.iter().map(|it| it.place));
            meanings.iter().for_each(|it| self.expose(it.number, exposure));
            self.credit(
                &meanings,
                certainty,
                if is_peripheral { |it| &mut it.outside_users } else { |it| &mut it.users },
            );
        }
        if is_peripheral {
            return links;
        }
        if exposure > 0.0 && has_wildcard(source) {
            self.expose_wildcards(user, &links, exposure);
        }
        for &name in &source.references().bases {
            self.credit(&self.meanings(user, source, name).0, 1.0, |it| &mut it.subtypes);
        }
        for &name in source.references().in_comments.iter().filter(|&&name| source.subject_named(name).is_none()) {
            self.credit(&self.in_core(name).collect::<Meanings>(), 1.0, |it| &mut it.comments);
        }
        links
    }

    pub fn run(mut self, guides: &Guides) -> Findings {
        let outermost = self.positions.iter().filter(|it| it.is_gateway).map(|it| it.depth).min().unwrap_or_default();
        let mut links = vec![Vec::new(); self.sources.len()];
        // Gateways first, since what they export decides what the others can mean.
        for is_gateway in [true, false] {
            let all = self.sources.iter().zip(self.positions).zip(&mut links).enumerate();
            for (user, ((source, position), links)) in all.filter(|(_, ((_, it), _))| it.is_gateway == is_gateway) {
                let inwards = if position.is_entry_point { 0 } else { position.depth.saturating_sub(outermost) };
                *links = self.read(user, source, f32::from(is_gateway) / (1 + inwards) as f32);
            }
        }
        for (&name, &count) in &guides.in_readme {
            self.credit(&self.in_core(name).collect::<Meanings>(), count, |it| &mut it.readme);
        }
        for (&name, &count) in &guides.in_docs {
            self.credit(&self.in_core(name).collect::<Meanings>(), count, |it| &mut it.pages);
        }
        let worths = |(place, links): (usize, &Vec<usize>)| {
            let worth = |it: Definer| {
                // What draws on much of the project is where its parts come together.
                let reach = links.len() as f32 * f32::from(it.subject.share) / 255.0;
                it.subject.merit * (1.0 + reach).sqrt() * self.evidence.get(it.number).map_or(1.0, Evidence::weight)
            };
            self.definers.in_file(place).map(worth).collect()
        };
        Findings { worths: links.iter().enumerate().map(worths).collect(), links }
    }
}
