//! Stable sorting with one copy of the algorithm. The standard sorts are compiled anew for each
//! caller, at several kilobytes of wasm apiece.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let by_place =
            |a: usize, b: usize| self.get(a).zip(self.get(b)).map_or(Ordering::Equal, |(a, b)| compare(a, b));
        for (a, b) in swaps_that_sort(self.len(), &by_place) {
            self.swap(a, b);
        }
    }
}

#[inline(never)]
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut place = start;
        // Follows one cycle, and marks each place on it as its own source.
        while let Some(source) = sources.get_mut(place).map(|source| std::mem::replace(source, place)) {
            if source == start || source == place {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for count in 0..200_u32 {
            let mut ours: Vec<_> = (0..count).map(|nth| ((nth + count).wrapping_mul(0x9E37_79B9) >> 28, nth)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
