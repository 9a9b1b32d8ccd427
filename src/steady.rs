//! Lists change under a visitor's hand. This keeps what they are touching where it is.

/// Each frame has a cost of its own, so few are best, as long as none keeps a tap waiting.
const FRAME_MILLISECONDS: usize = 32;
const SMALLEST_STEP: usize = 6;

/// The `fresh` list, but with each of the `shown` items that `is_held` still at its old place.
pub fn steady<T: Clone>(
    shown: &[T],
    mut fresh: Vec<T>,
    is_held: impl Fn(usize, &T) -> bool,
    is_same: impl Fn(&T, &T) -> bool,
) -> Vec<T> {
    let held: Vec<_> = shown.iter().enumerate().filter(|&(place, item)| is_held(place, item)).collect();
    let length = fresh.len().max(shown.len());
    fresh.retain(|item| !held.iter().any(|(_, kept)| is_same(item, kept)));
    for (place, item) in held {
        // A list that has shrunk keeps enough of its old items to reach the held one.
        for old in shown[..place].iter() {
            if fresh.len() < place && !fresh.iter().any(|item| is_same(item, old)) {
                fresh.push(old.clone());
            }
        }
        fresh.insert(place.min(fresh.len()), item.clone());
    }
    fresh.truncate(length);
    fresh
}

/// For a list that is read from the top: the `kept` items stay, and `fresh` ones follow, in blocks of `block`.
pub fn continued<T: Clone>(kept: &[T], fresh: Vec<T>, block: usize, is_same: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let length = fresh.len().max((kept.len() + block / 2).next_multiple_of(block));
    let unseen = fresh.into_iter().filter(|item| !kept.iter().any(|old| is_same(item, old)));
    kept.iter().cloned().chain(unseen).take(length).collect()
}

/// Makes `shown` more like `wanted`, changing at most `step` items: those from `first` on, then those before it.
/// Returns how many differed.
pub fn advance<T: Clone + PartialEq>(shown: &mut Vec<T>, wanted: &[T], first: usize, step: usize) -> usize {
    shown.truncate(wanted.len());
    let first = first.min(shown.len());
    let places = (first..wanted.len()).chain(0..first);
    let stale: Vec<_> = places.filter(|&place| shown.get(place) != Some(&wanted[place])).collect();
    for &place in stale.iter().take(step) {
        match shown.get_mut(place) {
            Some(item) => item.clone_from(&wanted[place]),
            None => shown.push(wanted[place].clone()),
        }
    }
    stale.len()
}

/// How many items the next frame may change, after one that could change `step` and took this long.
pub fn next_step(step: usize, milliseconds: u64) -> usize {
    let fitting = step * FRAME_MILLISECONDS / (milliseconds as usize).max(1);
    // A new card costs more than a changed one, so it grows by half at most.
    fitting.min(step + step / 2).max(SMALLEST_STEP)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(shown: &str, fresh: &str, held: &str) -> String {
        let shown: Vec<char> = shown.chars().collect();
        steady(&shown, fresh.chars().collect(), |_, item| held.contains(*item), char::eq).into_iter().collect()
    }

    #[test]
    fn with_nothing_held_the_fresh_list_wins() {
        assert_eq!(after("abcd", "xy", ""), "xy");
    }

    #[test]
    fn held_items_keep_their_place_and_appear_once() {
        assert_eq!(after("abcd", "cxyz", "c"), "xycz");
        assert_eq!(after("abcd", "wxyz", "ad"), "awxd");
    }

    #[test]
    fn a_continued_list_grows_when_little_of_it_is_left() {
        assert_eq!(continued(&[1], vec![5, 1, 6, 7], 4, i32::eq), [1, 5, 6, 7]);
        assert_eq!(continued(&[1, 2, 3, 4], vec![5, 6, 7, 8], 4, i32::eq), [1, 2, 3, 4, 5, 6, 7, 8]);
    }

    #[test]
    fn a_list_advances_a_few_changes_at_a_time() {
        let (mut shown, wanted) = (vec![1, 2, 3], [1, 7, 8, 9]);
        assert_eq!(advance(&mut shown, &wanted, 0, 2), 3);
        assert_eq!(shown, [1, 7, 8]);
        assert_eq!(advance(&mut shown, &wanted, 0, 2), 1);
        assert_eq!(shown, wanted);
    }

    #[test]
    fn a_list_advances_from_the_first_place_and_never_leaves_a_gap() {
        let (mut shown, wanted) = (vec![1, 2, 3], [5, 6, 7, 8]);
        advance(&mut shown, &wanted, 2, 3);
        assert_eq!(shown, [5, 2, 7, 8]);
        shown.truncate(1);
        advance(&mut shown, &wanted, 3, 1);
        assert_eq!(shown, [5, 6]);
    }

    #[test]
    fn steps_grow_after_a_quick_frame_and_shrink_after_a_slow_one() {
        assert_eq!([0, 16, 32, 48, 5000].map(|milliseconds| next_step(12, milliseconds)), [18, 18, 12, 8, 6]);
    }

    #[test]
    fn a_shrunken_list_still_reaches_the_held_item() {
        assert_eq!(after("abcd", "b", "d"), "bacd");
    }
}
