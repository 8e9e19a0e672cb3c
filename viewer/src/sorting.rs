//! One sort for the whole viewer. The standard library's is compiled anew for each item and key, at about 2 kB of the
//! download each time.

/// A stable sort, lowest key first.
pub(crate) fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    for (here, there) in swaps(items.iter().map(key).zip(0..).collect()).into_iter().enumerate() {
        items.swap(here, there);
    }
}

/// For each place in turn, the place to swap it with. `keys` has each item's key and index.
fn swaps(mut keys: Vec<(f64, usize)>) -> Vec<usize> {
    keys.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    // Where each item is by now, and which item is at each place.
    let mut places = Vec::from_iter(0..keys.len());
    let mut items = places.clone();
    let swap = |(here, &(_, item)): (usize, &(f64, usize))| {
        let there = places[item];
        places[items[here]] = there;
        items[there] = items[here];
        there
    };
    keys.iter().enumerate().map(swap).collect()
}

#[cfg(test)]
mod tests {
    use fuelpit_core::{Rng, Seed};

    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = Rng::new(Seed(1), "sorting");
        for length in 0..100 {
            let mut items = Vec::from_iter((0..length).map(|index| (rng.below(10), index)));
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            sort_by_number(&mut items, |&(key, _)| key.into());
            assert_eq!(items, expected);
        }
    }
}
