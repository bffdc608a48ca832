//! What the files that match best say of one another: the one that they import is where the work is done.

/// The most that a file gains from its importers, as a share of its score.
const FROM_IMPORTERS: f32 = 0.25;

/// For each of the `leaders`, which are places with their scores, best first, a factor of 1 or more.
pub fn support(leaders: &[(usize, f32)], imports: &[Vec<usize>], importer_counts: &[u32]) -> Vec<f32> {
    let best = leaders.first().map_or(1.0, |&(_, score)| score);
    let factor = |&(place, _): &(usize, f32)| {
        let importers = importer_counts.get(place).copied().unwrap_or(1) as f32;
        let vote = |&(other, score): &(usize, f32)| {
            let imported = imports.get(other).filter(|imported| imported.contains(&place))?;
            // An import says less if it is one of many, at either end.
            Some((score / best).powi(2) / (importers * imported.len() as f32).sqrt().sqrt())
        };
        let votes: f32 = leaders.iter().filter_map(vote).sum();
        1.0 + FROM_IMPORTERS * votes / (votes + 1.0)
    };
    leaders.iter().map(factor).collect()
}
