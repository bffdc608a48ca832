//! PageRank over imports, and over the names that one file takes from another.

const DAMPING: f32 = 0.85;
const ROUNDS: usize = 20;

/// For each file, the files that it depends on, and how much.
pub struct Graph(Vec<Vec<(usize, f32)>>);

impl Graph {
    /// `links` has a file once for each name that is taken from it.
    pub fn new(imports: &[Vec<usize>], links: Vec<Vec<usize>>) -> Self {
        let edges = |(imported, mut files): (&Vec<usize>, Vec<usize>)| {
            files.extend(imported);
            files.sort_unstable();
            let weights =
                || files.chunk_by(|a, b| a == b).filter_map(|it| Some((*it.first()?, (it.len() as f32).sqrt())));
            let total: f32 = weights().map(|(_, weight)| weight).sum();
            // A file with one import does not pass all that it has to it.
            weights().map(|(file, weight)| (file, weight / (total + 1.0))).collect()
        };
        Self(imports.iter().zip(links).map(edges).collect())
    }

    /// `interest` is each file's own worth, before others vouch for it.
    pub fn rank(&self, interest: &[f32]) -> Vec<f32> {
        let mut ranks = interest.to_vec();
        for _ in 0..ROUNDS {
            let mut next = interest.to_vec();
            for (edges, rank) in self.0.iter().zip(&ranks) {
                for &(file, share) in edges {
                    if let Some(it) = next.get_mut(file) {
                        *it += DAMPING * rank * share;
                    }
                }
            }
            ranks = next;
        }
        ranks
    }

    /// For each file, those that depend on it.
    pub fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.0.len()];
        for (user, edges) in self.0.iter().enumerate() {
            edges.iter().for_each(|&(file, _)| users.get_mut(file).into_iter().for_each(|it| it.push(user)));
        }
        users
    }
}
