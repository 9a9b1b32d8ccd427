//! A taste, to be sent to a friend in a link or a file.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use serde::{Deserialize, Serialize};

use super::{Identity, IdentityIndex, Mark, Marks, ProfileError};
use crate::sort::sort_by_key;
use crate::words::printable;
use crate::{Catalogue, Taste};

const FORMAT: u8 = 2;
/// A first byte above this is taken for damage, and not for a newer format.
const LAST_PLAUSIBLE_FORMAT: u8 = 15;
/// Format 1 held no more films than this, however many had been seen.
const FORMAT_1_FILMS: usize = 450;
/// Room for 200,000 films.
const LONGEST_TOKEN: usize = 1 << 20;
const LONGEST_NAME: usize = 40;
/// Two people do not give exactly the same stars to this share of their films, once there are this many.
const SAME_RATINGS_PERCENT: usize = 90;
const FEWEST_TELLING_RATINGS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Share {
    /// A random number that all the shares from one browser have in common. Format 1 had none.
    sender: Option<u32>,
    contents: Contents,
}

/// Ratings are in half stars; 0 is a film to leave out, without an opinion on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Contents {
    name: String,
    genres: Vec<String>,
    /// Each IMDb id as its distance from the one before, which is shorter.
    by_imdb: Vec<(u32, u8)>,
    others: Vec<(String, u8)>,
}

// The larger methods are inline so that the worker compiles them for size.
impl Share {
    /// Holds every film that is seen, rated or unwanted, and never the watchlist.
    #[inline]
    pub fn new(sender: u32, name: &str, catalogue: &Catalogue, marks: &Marks, genres: Vec<String>) -> Self {
        let mut contents = Contents { name: shown_name(name), genres, ..Contents::default() };
        for (film, mark) in marks.iter().filter(|(_, mark)| mark.is_watched() || mark.not_interested) {
            let rating = mark.opinion().map_or(0, |stars| (2.0 * stars) as u8);
            match Identity::of(catalogue, film) {
                Identity::Imdb(id) => contents.by_imdb.push((id, rating)),
                other => contents.others.push((other.to_string(), rating)),
            }
        }
        sort_by_key(&mut contents.by_imdb, |&(id, rating)| u64::from(id) << 8 | u64::from(rating));
        let mut previous = 0;
        contents.by_imdb.iter_mut().for_each(|(id, _)| *id -= std::mem::replace(&mut previous, *id));
        Self { sender: Some(sender), contents }
    }

    #[inline]
    pub fn to_token(&self) -> String {
        let bytes = postcard::to_stdvec(&(FORMAT, self.sender.unwrap_or_default(), &self.contents));
        BASE64_URL_SAFE_NO_PAD.encode(bytes.expect("a share holds only plain data"))
    }

    #[inline]
    pub fn parse(token: &str) -> Result<Self, ProfileError> {
        let bytes = (token.len() <= LONGEST_TOKEN).then(|| BASE64_URL_SAFE_NO_PAD.decode(token).ok()).flatten();
        let damaged = |_| ProfileError::Damaged;
        let (sender, rest) = match bytes.as_deref() {
            Some([1, rest @ ..]) => (None, rest),
            Some([FORMAT, rest @ ..]) => {
                postcard::take_from_bytes(rest).map(|it| (Some(it.0), it.1)).map_err(damaged)?
            }
            Some([format, ..]) if (FORMAT + 1..=LAST_PLAUSIBLE_FORMAT).contains(format) => {
                return Err(ProfileError::Newer);
            }
            _ => return Err(ProfileError::Damaged),
        };
        Ok(Self { sender, contents: postcard::from_bytes(rest).map_err(damaged)? })
    }

    pub fn name(&self) -> String {
        shown_name(&self.contents.name)
    }

    /// Whether its sender may have seen more films than it holds.
    pub fn is_partial(&self) -> bool {
        self.sender.is_none() && self.contents.by_imdb.len() + self.contents.others.len() >= FORMAT_1_FILMS
    }

    pub fn is_from_browser_of(&self, other: &Self) -> bool {
        self.sender.is_some() && self.sender == other.sender
    }

    /// Whether two shares are one person's: from one browser, or with the same history from two.
    pub fn is_same_person((a, taste_a): (&Self, &Taste), (b, taste_b): (&Self, &Taste)) -> bool {
        let fewer = taste_a.rated().len().min(taste_b.rated().len());
        let same = taste_a.rated().iter().filter(|it| taste_b.stars(it.film) == Some(it.stars)).count();
        let is_telling = fewer >= FEWEST_TELLING_RATINGS || !a.name().is_empty() && a.name() == b.name();
        a == b || a.is_from_browser_of(b) || is_telling && fewer > 0 && 100 * same >= SAME_RATINGS_PERCENT * fewer
    }

    /// Films that the catalogue lacks are passed over.
    #[inline]
    pub fn taste(&self, catalogue: &Catalogue, index: &IdentityIndex) -> Taste {
        let Contents { genres, by_imdb, others, .. } = &self.contents;
        let by_imdb = by_imdb.iter().scan(0u32, |id, &(distance, rating)| {
            *id = id.checked_add(distance)?;
            Some((Identity::Imdb(*id), rating))
        });
        let others = others.iter().map(|(id, rating)| (Identity::parse(id), *rating));
        let (mut rated, mut hidden) = (Vec::new(), Vec::new());
        for (identity, half_stars) in by_imdb.chain(others) {
            for film in index.find(&identity) {
                match (Mark { half_stars, ..Mark::default() }).stars() {
                    Some(stars) => rated.push((film, stars)),
                    None => hidden.push(film),
                }
            }
        }
        Taste::new(rated).hiding(hidden).with_genres(genres.iter().filter_map(|name| catalogue.genre(name)).collect())
    }
}

fn shown_name(name: &str) -> String {
    printable(name).trim().chars().take(LONGEST_NAME).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::catalogue::Entry;

    fn catalogue() -> Catalogue {
        let mut catalogue = Catalogue::new(vec!["Crime".into()]);
        catalogue.push(&Entry { title: "No ids", ..Entry::default() });
        (1..2000).for_each(|n| catalogue.push(&Entry { imdb: Some(n * 7919 % 2003 * 900), ..Entry::default() }));
        catalogue
    }

    fn rated(ratings: impl IntoIterator<Item = u8>) -> Marks {
        (0..).zip(ratings.into_iter().map(|half_stars| Mark { half_stars, seen: true, ..Mark::default() })).collect()
    }

    fn received(token: &str) -> Result<Taste, ProfileError> {
        let catalogue = catalogue();
        Share::parse(token).map(|share| share.taste(&catalogue, &IdentityIndex::new(&catalogue)))
    }

    fn share(sender: u32, name: &str, ratings: impl IntoIterator<Item = u8>) -> Share {
        Share::new(sender, name, &catalogue(), &rated(ratings), vec!["Crime".into()])
    }

    fn assert_holds(token: &str, ratings: &[u8]) {
        let (taste, sent) = (received(token).unwrap(), rated(ratings.iter().copied()).taste());
        assert_eq!((taste.rated(), taste.genres()), (sent.rated(), [0].into_iter().collect()));
        assert!((0..2000).all(|film| taste.is_open(film) == sent.is_open(film)));
    }

    #[test]
    fn a_taste_arrives_whole_and_a_cut_link_is_refused() {
        let token = share(7, "Zoë", [10, 1, 0, 7]).to_token();
        assert_holds(&token, &[10, 1, 0, 7]);
        (0..token.len()).for_each(|end| assert_eq!(Share::parse(&token[..end]), Err(ProfileError::Damaged)));
    }

    #[test]
    fn a_long_history_arrives_whole() {
        let ratings: Vec<u8> = (0..1990).map(|n| (n % 11) as u8).collect();
        assert_holds(&share(7, "", ratings.clone()).to_token(), &ratings);
    }

    /// Every release must go on reading this.
    #[test]
    fn format_1_opens_whole() {
        let token = "AQRab8OrAQVDcmltZQPw2V4H9I0FAPSNBQEBB25vIGlkczoK";
        assert_holds(token, &[10, 1, 0, 7]);
        assert_eq!(Share::parse(token).unwrap().name(), "Zoë");
    }

    #[test]
    fn a_person_is_known_by_their_browser_or_their_history() {
        let is_same = |a: Share, b: Share| {
            let [taste_a, taste_b] = [&a, &b].map(|share| received(&share.to_token()).unwrap());
            Share::is_same_person((&a, &taste_a), (&b, &taste_b))
        };
        let history = |films: u8, stride: u8| (0..films).map(move |n| 1 + n * stride % 10);
        assert!(is_same(share(1, "Al", [10]), share(1, "Bo", [2, 4])));
        assert!(is_same(share(1, "", history(30, 3)), share(2, "", history(35, 3))));
        assert!(!is_same(share(1, "Al", history(30, 3)), share(2, "Al", history(30, 7))));
        assert!(!is_same(share(1, "", [10, 10]), share(2, "", [10, 10])));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_token_panics(bytes in prop::collection::vec(prop_oneof![0..4u8, any::<u8>()], 0..40)) {
            let taste = received(&BASE64_URL_SAFE_NO_PAD.encode([&[FORMAT], &bytes[..]].concat())).unwrap_or_default();
            prop_assert!(taste.rated().iter().all(|rated| rated.stars <= 5.0));
        }
    }
}
