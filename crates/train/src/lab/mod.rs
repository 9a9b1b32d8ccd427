//! The Lab's figures. Those of a private pack are drawn from the screened data set, as its models are.

mod audience;
mod bias;
mod bins;
mod cleaning;
mod evaluation;
mod films;
pub mod map;
mod regularisation;
mod sparsity;

use anyhow::Result;
use matinee_engine::Engine;
use matinee_figures::{BiasFigures, DataFigures, Figure, FilmMap, ModelFigures};

use crate::corpus::{Corpus, Disclosure};
use crate::dataset::Dataset;
use crate::datasets::Report;
use crate::fit::{Options, Trained};
use crate::numeric::Seed;
use crate::pack::Pack;
use crate::privacy::Rows;

/// Models are compared only where this many users gave this many ratings each, so that any test set has the quorum.
const FEWEST_TEST_USERS: usize = 30;
const RATINGS_OF_A_TEST_USER: usize = 10;
const NO_RATINGS: &str = "This data has no ratings to show.";
const WITHHELD: &str = "This site has too few users to show their ratings.";
const POOLED: &str = "This site has few users, so it knows their ratings only by group, and without dates.";
const TOO_FEW_TEST_USERS: &str = "This data has too few users to compare models on.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// What one training gives at little cost.
    Quick,
    /// The evaluation too, which trains again for each trial.
    Evaluated,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lab {
    pub data: DataFigures,
    pub models: ModelFigures,
    pub bias: BiasFigures,
    pub map: FilmMap,
}

/// What the figures are drawn from.
struct Sources<'a> {
    dataset: &'a Dataset,
    corpus: &'a Corpus,
    rows: Rows,
    engine: &'a Engine,
    seed: Seed,
}

impl Sources<'_> {
    fn quorum(&self) -> usize {
        self.corpus.disclosure.quorum()
    }

    fn is_private(&self) -> bool {
        self.corpus.disclosure == Disclosure::Private
    }

    /// Stars, in the data set's own scale.
    fn rating(&self, stars: f32) -> f64 {
        self.dataset.scale.to_rating(stars).into()
    }

    fn has_stars(&self) -> bool {
        self.dataset.scale.is_graded() && self.corpus.ratings() > 0
    }

    /// A figure about users or dates, which stand-ins would only make up.
    fn of_real_users(&self, figure: Figure) -> Figure {
        match self.rows {
            Rows::Users => figure,
            Rows::StandIns { .. } => Figure::new(&figure.id, &figure.title, POOLED),
            Rows::Withheld => Figure::new(&figure.id, &figure.title, WITHHELD),
        }
    }

    /// Why a figure about ratings is left out.
    fn without_ratings(&self) -> &'static str {
        if self.rows == Rows::Withheld { WITHHELD } else { NO_RATINGS }
    }

    fn has_test_users(&self) -> bool {
        let users = self.corpus.by_user.rows().filter(|ratings| ratings.len() >= RATINGS_OF_A_TEST_USER);
        self.rows == Rows::Users && users.count() >= FEWEST_TEST_USERS
    }

    /// Why a figure about stars is left out; `otherwise` is the reason where the data has them.
    fn without_stars(&self, otherwise: &'static str) -> &'static str {
        match (self.corpus.ratings(), self.has_stars()) {
            (0, _) => self.without_ratings(),
            (_, false) => "This data says who watched what, without grades.",
            _ => otherwise,
        }
    }
}

impl Lab {
    /// `trained` is the whole data set, trained with `options`. `progress` hears of each stage.
    pub fn new(
        (dataset, report): (&Dataset, &Report),
        trained: &Trained,
        options: &Options,
        depth: Depth,
        progress: &dyn Fn(&str),
    ) -> Result<Self> {
        progress("Drawing the Lab's figures");
        let (engine, seed) = (trained.pack.engine()?, Seed(options.seed).named("lab"));
        let (dataset, rows) = trained.screened.as_ref().map_or((dataset, Rows::Users), |it| (&it.dataset, it.rows));
        let sources = Sources { dataset, corpus: &trained.corpus, rows, engine: &engine, seed };
        let (map, (data, bias)) = rayon::join(
            || map::draw(&engine, &trained.corpus, seed),
            || (data(&sources, report), bias::figures(&sources)),
        );
        let mut models = evaluation::figures(&sources, options, depth, progress)?;
        models.extend(regularisation::figures(&sources, &trained.ladder));
        Ok(Self { data, models: ModelFigures(models), bias: BiasFigures(bias), map })
    }

    pub fn add_to(&self, pack: &mut Pack) {
        pack.add(&self.map);
        pack.add(&self.data);
        pack.add(&self.models);
        pack.add(&self.bias);
    }
}

fn data(sources: &Sources, report: &Report) -> DataFigures {
    let weeks = audience::Weeks::new(sources);
    DataFigures(vec![
        cleaning::counts(sources),
        sources.of_real_users(sparsity::figure(sources)),
        audience::distribution(sources),
        films::ratings_per_film(sources),
        sources.of_real_users(audience::ratings_per_user(sources)),
        films::mean_per_film(sources),
        sources.of_real_users(audience::mean_per_user(sources)),
        films::most_rated(sources),
        films::genres(sources),
        films::per_year(sources),
        films::recurring_people(sources),
        films::tmdb_counts(sources),
        films::tmdb_means(sources),
        sources.of_real_users(weeks.figure(sources)),
        films::by_rate(sources, weeks.last_year()),
        films::genre_combinations(sources),
        cleaning::report(sources, report),
    ])
}
