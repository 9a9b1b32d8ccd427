//! A data set in memory, whatever files it came from.

use matinee_engine::Scale;
use matinee_engine::columns::Texts;
use matinee_engine::facts::{Service, Votes};

#[derive(Clone, Debug)]
pub struct Dataset {
    pub source: Source,
    pub films: Vec<FilmRecord>,
    /// Sorted by user, then film, with no pair twice. Users are numbered from 0 without gaps.
    pub ratings: Vec<Rating>,
    /// Each user's id in the files, by which a test file names them. It never enters a pack.
    pub user_ids: Texts,
    /// The scale that the ratings had before they became stars.
    pub scale: Scale,
    /// When streaming availability was looked up, as `YYYY-MM-DD`.
    pub services_date: Option<String>,
}

impl Dataset {
    pub fn user_count(&self) -> usize {
        self.ratings.last().map_or(0, |rating| rating.user as usize + 1)
    }

    pub fn is_timed(&self) -> bool {
        self.ratings.iter().any(|rating| rating.time != 0)
    }

    /// The same source and scale with other films and ratings, and nobody's id.
    pub fn with_contents(&self, films: Vec<FilmRecord>, ratings: Vec<Rating>) -> Self {
        let (source, services_date) = (self.source.clone(), self.services_date.clone());
        Self { source, films, ratings, user_ids: Texts::default(), scale: self.scale, services_date }
    }
}

/// Whose data it is, as the site must say.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub name: String,
    /// What the owner calls the site, if not "Matinee".
    pub site_name: Option<String>,
    pub credit: String,
    pub terms: String,
    /// The terms are known to forbid passing the ratings on.
    pub forbids_redistribution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub user: u32,
    /// A position in [`Dataset::films`].
    pub film: u32,
    pub stars: f32,
    /// Seconds since 1970; 0 is unknown.
    pub time: u32,
}

/// Texts are empty where unknown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FilmRecord {
    /// The data set's own id.
    pub id: String,
    /// No list of films has it: only the rows of those who rated it name it.
    pub is_unlisted: bool,
    /// As people say it: "The Matrix", without the year.
    pub title: String,
    pub aliases: Vec<String>,
    pub year: Option<u16>,
    pub genres: Vec<String>,
    pub imdb: Option<u32>,
    pub tmdb: Option<u32>,
    pub overview: String,
    /// The title of the English Wikipedia's article that the overview is from.
    pub overview_article: String,
    pub tagline: String,
    /// An overview and a tagline that may shape the film's content vector, but whose terms keep them out of a pack.
    pub restricted_prose: String,
    pub directors: Vec<String>,
    pub writers: Vec<String>,
    /// In billing order.
    pub cast: Vec<String>,
    pub keywords: Vec<String>,
    pub tags: Vec<Tag>,
    pub collection: String,
    pub poster_path: String,
    pub tmdb_votes: Option<Votes>,
    pub runtime: Option<u16>,
    /// ISO 639 code.
    pub language: String,
    pub services: Vec<Service>,
    /// ISO 3166 codes.
    pub countries: Vec<String>,
    pub moods: Vec<String>,
    pub content_notes: Vec<String>,
    /// Any figure for how well known it is, on a scale of the file's own.
    pub popularity: Option<f32>,
    /// From 1 to 10. They are judgements, which only stand in for votes, and never enter a pack as they are.
    pub fame_grade: Option<f32>,
    pub acclaim_grade: Option<f32>,
    pub is_from_wikidata: bool,
    /// A language model wrote some of these details.
    pub is_model_labelled: bool,
    /// Those of the keywords that film notes gave.
    pub noted_keywords: Vec<String>,
}

impl FilmRecord {
    /// Whether there is anything for content similarity to go on.
    pub fn has_content(&self) -> bool {
        let lists = [&self.genres, &self.directors, &self.cast, &self.keywords];
        !self.overview.is_empty() || !self.restricted_prose.is_empty() || lists.iter().any(|list| !list.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    /// In lower case.
    pub text: String,
    /// How many distinct users gave this film this tag.
    pub users: u32,
}
