//! Stable sorts that share their code. The standard ones add a copy to the browser's download for each type and order.

use std::cmp::Ordering;

use crate::Film;

pub fn sort_by_key<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    let order = order_of_keys(items.iter().map(key).zip(0..).collect());
    arrange(order, &mut |a, b| items.swap(a, b));
}

/// Slower than [`sort_by_key`].
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut order: Vec<u32> = (0..items.len() as u32).collect();
    merge_sort(&mut order, &|a, b| compare(&items[a as usize], &items[b as usize]).is_lt());
    arrange(order, &mut |a, b| items.swap(a, b));
}

/// In catalogue order, each film once.
pub(crate) fn distinct(mut films: Vec<Film>) -> Vec<Film> {
    films.sort_unstable();
    films.dedup();
    films
}

#[inline(never)]
fn order_of_keys(mut keys: Vec<(u64, u32)>) -> Vec<u32> {
    keys.sort_unstable();
    keys.iter().map(|&(_, place)| place).collect()
}

/// A small fraction of the standard sort's code, and as quick to pass over what is in order already, as a profile is.
#[inline(never)]
fn merge_sort(places: &mut [u32], is_less: &dyn Fn(u32, u32) -> bool) {
    let middle = places.len() / 2;
    if middle == 0 {
        return;
    }
    merge_sort(&mut places[..middle], is_less);
    merge_sort(&mut places[middle..], is_less);
    if !is_less(places[middle], places[middle - 1]) {
        return;
    }
    let (first_half, mut right, mut filled) = (places[..middle].to_vec(), middle, 0);
    for left in first_half {
        while right < places.len() && is_less(places[right], left) {
            places[filled] = places[right];
            (filled, right) = (filled + 1, right + 1);
        }
        places[filled] = left;
        filled += 1;
    }
}

/// Brings the item at `order[place]` to each place, one cycle at a time.
#[inline(never)]
fn arrange(mut order: Vec<u32>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place as u32) as usize;
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn both_sorts_agree_with_the_standard_stable_one(items in prop::collection::vec((0..9u64, any::<u8>()), 0..99)) {
            let [mut expected, mut by_key, mut by_order] = [items.clone(), items.clone(), items];
            expected.sort_by_key(|it| it.0);
            sort_by_key(&mut by_key, |it| it.0);
            sort_by(&mut by_order, |a, b| a.0.cmp(&b.0));
            prop_assert_eq!([&by_key, &by_order], [&expected; 2]);
        }
    }
}
