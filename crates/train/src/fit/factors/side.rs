//! Side information: what is known of a film or a user apart from the stars.

use matinee_engine::Engine;
use matinee_engine::math::{RowSlices, mean_and_spread};
use matinee_engine::models::Audience;
use ndarray::Array2;

use crate::corpus::{Corpus, taste_of};
use crate::fame::outside_votes;
use crate::fit::job::Job;
use crate::numeric::from_rows;

/// From fewer rated films, what their years and genres seem to say would be carried wildly to the others.
const FEWEST_FILMS: usize = 30;
/// Outside acclaim is offered twice: half trusted with few votes, and with many.
const FEW_VOTES: f32 = 20.0;
const MANY_VOTES: f32 = 300.0;
const SHORTEST_MINUTES: u16 = 70;
const LONGEST_MINUTES: u16 = 170;
const USUAL_MINUTES: f32 = 105.0;
const MINUTES_SPREAD: f32 = 30.0;

/// One row per film or user. The first column is 1. The columns of a group share one learned precision.
pub struct Side {
    pub features: Array2<f32>,
    pub group_widths: Vec<usize>,
}

impl Side {
    /// Which films a user chose to rate: the information of SVD++.
    pub fn of_users(corpus: &Corpus, audience: &Audience) -> Self {
        let row = |ratings| [vec![1.0], audience.habits(&taste_of(ratings))].concat();
        let width = audience.films.width();
        Self { features: from_rows(width + 2, corpus.by_user.rows().map(row)), group_widths: vec![1, width, 1] }
    }

    /// Who rated a film, what it is about, its genres, its age and its fame.
    pub fn of_films(job: &Job, Engine { catalogue, .. }: &Engine) -> Self {
        let (corpus, records) = (job.corpus, &job.run.describer.dataset.films);
        let (content, audience) = (&job.run.content.films, &job.audience().films);
        let known_years = records.iter().filter_map(|film| film.year).map(f32::from);
        let (usual_year, year_spread) = mean_and_spread(known_years);
        let outside = outside_votes(records);
        let usual_vote = mean_and_spread(outside.iter().flatten().filter_map(|votes| votes.mean)).0;
        // What the years of rated films say must not be carried far past them.
        let last_year = corpus.rated_films().filter_map(|film| records[corpus.order[film] as usize].year).max();
        let genre_count = catalogue.genre_names().len();
        let row = |(film, &original): (usize, &u32)| {
            let record = &records[original as usize];
            let raters =
                if corpus.timeline.is_some() { corpus.expected_raters[film] } else { corpus.count(film) as f32 };
            let age =
                record.year.min(last_year).map_or(0.0, |year| (f32::from(year) - usual_year) / year_spread.max(1.0));
            let (votes, acclaim) = outside[original as usize]
                .map_or((0.0, 0.0), |it| (it.count, it.mean.map_or(0.0, |mean| mean - usual_vote)));
            let fame = (raters + 1.0).ln() / 2.0;
            let minutes = record.runtime.map(|it| f32::from(it.clamp(SHORTEST_MINUTES, LONGEST_MINUTES)));
            let mut row = vec![
                1.0,
                fame,
                fame * fame / 3.0,
                age,
                age.max(0.0),
                age.clamp(-0.5, 0.5),
                acclaim * votes / (votes + FEW_VOTES),
                acclaim * votes / (votes + MANY_VOTES),
                (votes + 1.0).ln() / 3.0,
                f32::from(u8::from(votes > 0.0)),
                minutes.map_or(0.0, |minutes| (minutes - USUAL_MINUTES) / MINUTES_SPREAD),
                f32::from(u8::from(!matches!(record.language.as_str(), "" | "en"))),
            ];
            row.extend(audience.row_slice(film));
            row.extend(content.row_slice(original as usize));
            row.extend((0..genre_count).map(|genre| (catalogue.genres(film as u32).0 >> genre & 1) as f32));
            row
        };
        let group_widths = vec![1, 5, 6, audience.ncols(), content.ncols(), genre_count];
        let features = from_rows(group_widths.iter().sum(), corpus.order.iter().enumerate().map(row));
        if corpus.rated_films().count() < FEWEST_FILMS {
            return Self { features: Array2::from_shape_fn((corpus.films(), 1), |_| 1.0), group_widths: vec![1] };
        }
        Self { features, group_widths }
    }
}
