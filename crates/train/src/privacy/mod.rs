//! What a default pack may be made of. Everything that is fitted or drawn for one starts from the data set that comes
//! out of here, so no later step can give away what this one took out.

pub mod groups;
mod stand_ins;

use std::fmt;

use anyhow::{Result, ensure};
use matinee_engine::words::grouped;
use ndarray::Array2;

use crate::corpus::{by_user, rating_counts};
use crate::dataset::{Dataset, FilmRecord, Rating};
use crate::numeric::Seed;

/// A film's ratings, a tag, a weight between two films and a group's figure for a film each need this many users.
pub const QUORUM: usize = 5;
pub const SMALLEST_GROUP: usize = 10;
/// With fewer users, a model's dimensions line up with single people, whose lists can then be rebuilt.
/// `docs/privacy.md` has the experiment.
pub const POOL_BELOW: usize = 400;
/// A user with fewer ratings gives the others less cover, and counts only in part towards [`POOL_BELOW`].
const FULL_HISTORY: usize = 20;

/// What the rows of a private pack's ratings are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    /// There are too few users for one group.
    Withheld,
    /// Made-up users, who were dealt the ratings of this many groups.
    StandIns {
        groups: usize,
    },
    Users,
}

/// A data set without what a default pack must withhold.
pub struct Screened {
    pub dataset: Dataset,
    pub rows: Rows,
    pub withheld: Withheld,
    /// Everyone with a rating, even if it was withheld.
    users: usize,
    pool_below: usize,
}

/// For the terminal only: the counts themselves rest on too few users.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Withheld {
    pub ratings: usize,
    /// The films that those ratings are of.
    pub films: usize,
    pub titles: usize,
    pub tags: usize,
}

/// How many users the ratings amount to. Models learn from pairs of films, so a short history counts by its pairs.
fn effective_users(users: &[&[Rating]]) -> usize {
    let pairs = |ratings: usize| ratings * (ratings - 1) / 2;
    users.iter().map(|ratings| pairs(ratings.len().min(FULL_HISTORY))).sum::<usize>() / pairs(FULL_HISTORY)
}

impl Screened {
    /// Takes out what rests on too few users. `ratings` are the data set's or a part of them, in its order.
    pub fn new(dataset: &Dataset, ratings: &[Rating], pool_below: usize) -> Result<Self> {
        let (users, counts) = (by_user(ratings).len(), rating_counts(dataset.films.len(), ratings));
        let (mut films, mut withheld) = (Vec::new(), Withheld::default());
        let mut place = |(record, count): (&FilmRecord, u32)| {
            let (count, mut record) = (count as usize, record.clone());
            let keeps_ratings = count >= QUORUM && users >= SMALLEST_GROUP;
            if !keeps_ratings && count > 0 {
                withheld.ratings += count;
                withheld.films += 1;
            }
            withheld.tags += record.tags.extract_if(.., |tag| (tag.users as usize) < QUORUM).count();
            if record.is_unlisted && count < QUORUM {
                withheld.titles += 1;
                return None;
            }
            films.push(record);
            keeps_ratings.then_some(films.len() as u32 - 1)
        };
        let places: Vec<Option<u32>> = dataset.films.iter().zip(counts).map(&mut place).collect();
        ensure!(
            !films.is_empty(),
            "no film has {QUORUM} raters, and a pack may not show a title that only a few people's ratings name; \
             add a file that lists the films, or pass --publish-ratings if the raters agree"
        );
        let mut kept = Vec::with_capacity(ratings.len() - withheld.ratings);
        kept.extend(ratings.iter().filter_map(|it| Some(Rating { film: places[it.film as usize]?, ..*it })));
        let rows = if (1..SMALLEST_GROUP).contains(&users) { Rows::Withheld } else { Rows::Users };
        Ok(Self { dataset: dataset.with_contents(films, kept), rows, withheld, users, pool_below })
    }

    /// Replaces the users by stand-ins, if they are too few to hide among each other. `content` has a unit vector for
    /// each film.
    pub fn pool(&mut self, content: &Array2<f32>, seed: Seed) {
        let users = by_user(&self.dataset.ratings);
        if users.is_empty() || effective_users(&users) >= self.pool_below {
            return;
        }
        let groups = stand_ins::tally(&self.dataset.films, &users, self.users, seed.named("groups"));
        self.rows = Rows::StandIns { groups: groups.len() };
        self.dataset.ratings = stand_ins::deal(&groups, content, seed.named("deal"));
    }
}

/// Says what was withheld.
impl fmt::Display for Screened {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Withheld { ratings, films, titles, tags } = self.withheld;
        let [ratings, films, titles, tags, users] = [ratings, films, titles, tags, self.users].map(grouped);
        match self.rows {
            Rows::Withheld => write!(
                out,
                "Withheld: all {ratings} ratings, since a pack rests on groups of {SMALLEST_GROUP} users or more and \
                 this data has {users}.\nWithheld, as resting on fewer than {QUORUM} users: "
            )?,
            _ => {
                write!(out, "Withheld, as resting on fewer than {QUORUM} users: {ratings} ratings of {films} films, ")?
            }
        }
        write!(out, "{tags} tags, and {titles} titles that no list of films has (left out of the catalogue).")?;
        match self.rows {
            Rows::Withheld => Ok(()),
            Rows::StandIns { groups } => write!(
                out,
                "\nWithheld: who gave which rating, and when. The {users} users are too few to hide among each other \
                 (that takes {} with {FULL_HISTORY} ratings each), so the pack knows only each film's ratings in {}.",
                self.pool_below,
                if groups == 1 { "the whole group".into() } else { format!("{groups} groups of like taste") }
            ),
            Rows::Users => write!(out, "\nThe panel holds the averages of groups, and no single user."),
        }
    }
}
