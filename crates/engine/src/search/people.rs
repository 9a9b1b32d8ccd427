//! Search by director or actor.

use super::fame;
use super::names::NameIndex;
use crate::facts::Person;
use crate::math::{Top, ln};
use crate::{Catalogue, Facts};

/// A director counts as this many leading actors.
const DIRECTOR_WEIGHT: f32 = 1.5;
/// What a film that nobody knows counts for, where the best known counts for about 1.
const LEAST_CREDIT: f32 = 0.05;
/// How fast an actor's credit falls with each place in the billing.
const BILLING_DECAY: f32 = 0.25;

#[derive(Clone, Debug, Default)]
pub struct PeopleSearch {
    names: NameIndex,
    standing: Vec<f32>,
}

impl PeopleSearch {
    pub fn new(catalogue: &Catalogue, facts: &Facts) -> Self {
        let mut credits = vec![0.0; facts.people.len()];
        for (film, fame) in fame(catalogue).into_iter().enumerate() {
            let credit = LEAST_CREDIT + fame * fame;
            facts.directors.row(film).iter().for_each(|&person| credits[person as usize] += DIRECTOR_WEIGHT * credit);
            for (billing, &person) in facts.cast.row(film).iter().enumerate() {
                credits[person as usize] += credit / (1.0 + BILLING_DECAY * billing as f32);
            }
        }
        Self {
            names: NameIndex::new(&mut facts.people.iter()),
            standing: credits.iter().map(|sum| ln(1.0 + sum)).collect(),
        }
    }

    /// Everyone who has this normalised word in their name.
    pub fn with_word(&self, word: &str) -> &[Person] {
        self.names.with_word(word)
    }

    /// How well known someone's films make them: about 0.7 for the lead of one famous film, and 2 for a star.
    pub fn standing(&self, person: Person) -> f32 {
        self.standing[person as usize]
    }

    /// The best `count` people for a name, or the start of one, with scores that compare with a title's.
    pub fn find(&self, text: &str, count: usize) -> Vec<(Person, f32)> {
        let mut top = Top::new(count);
        self.names.find(text, &mut |hit| top.offer(hit.name as Person, hit.score + self.standing[hit.name], |_| true));
        top.best_first().into_iter().map(|scored| (scored.film, scored.score)).collect()
    }
}
