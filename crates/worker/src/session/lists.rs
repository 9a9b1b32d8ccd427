//! Each list that the app shows, as a call to the engine.

use matinee_engine::lists::{DEFAULT_OBSCURITY, Mood};
use matinee_engine::models::{ChartOptions, Electorate};
use matinee_engine::{Film, Filter, ListOptions, Scored, Taste};

use super::View;
use super::cards::{BECAUSE, predicted};
use crate::protocol::{
    Figure, Films, Filters, Item, List, MOST_OBSCURE, RequestReading, Row, counted, shown, usual_obscurity,
};

const ROW_LENGTH: usize = 8;
/// A row with fewer films than this is not worth its heading.
const SHORTEST_ROW: usize = 3;
const ANCHORED_ROWS: usize = 3;
const FOR_YOU: &str = "for you";

impl View<'_> {
    pub fn list(self, list: &List, count: usize) -> Films {
        let (pack, taste) = (self.pack, &self.matched.taste);
        let engine = &pack.engine;
        let plain = |films: Vec<Film>| self.first(&films, count);
        let found = match list {
            List::These { films } => self.first(films, count),
            List::Named { keys } => self.first(&pack.with_keys(keys), keys.len()),
            List::Wall { passed, mood } => {
                // A number that was kept from another pack may be no film of this one.
                let passed = passed.iter().copied().filter(|film| engine.catalogue.films().contains(film));
                let wall = |taste: &Taste, count| engine.wall(taste, &Filter::default(), count);
                plain(pack.mood(mood).lead(engine, &taste.clone().hiding(passed), count, &wall))
            }
            List::LikeThese { keys, filters } => self.like_these(keys, filters, count),
            List::Screenings { club, member, away, filters } => self.screenings(club, member, away, filters, count),
            List::ForYou { model, obscurity, filters, mood } => {
                // Measured from the default, so that the usual step gives exactly the command line's list.
                let steps = f32::from(*obscurity) - f32::from(usual_obscurity());
                let obscurity = DEFAULT_OBSCURITY + steps / f32::from(MOST_OBSCURE);
                let options = ListOptions { model: *model, filter: pack.filter(filters), count, obscurity };
                self.personal(taste, &options, &pack.mood(mood), BECAUSE)
            }
            List::Chart { percentile, tmdb_votes, filters } => self.chart(*percentile, *tmdb_votes, filters, count),
            List::Similar { key } => {
                let similar = |film| Scored::films(&engine.similar(film, &Filter::default(), count));
                plain(pack.with_key(key).next().map(similar).unwrap_or_default())
            }
            List::Titled { text } => plain(Scored::films(&pack.titled(text, count))),
            List::Described { text } => self.requested(text, count),
            List::DirectedBy { name } => self.with_stars(plain(pack.credits(name, &engine.facts.directors))),
            List::Starring { name } => self.with_stars(plain(pack.credits(name, &engine.facts.cast))),
            List::Watchlist { filters } => {
                let filter = pack.filter(filters);
                let wanted =
                    self.matched.marks.iter().filter(|&(film, it)| it.watchlist && engine.passes(&filter, film));
                self.with_stars(plain(Scored::films(&engine.rank_among(taste, wanted.map(|(film, _)| film)))))
            }
            List::Together { me, tokens, filters } => self.together(me, tokens, filters, count),
            List::Mine { shelf, order, text, skip } => {
                let shelved = self.shelf(*shelf, *order, text);
                let last_page = shelved.len().saturating_sub(1) / count * count;
                Films { total: shelved.len(), ..self.first(&shelved[last_page.min(*skip)..], count) }
            }
        };
        Films { unmatched: self.unmatched_in(list).len(), ..found }
    }

    pub fn warm_up(self) {
        let (own, sample) = (&self.matched.taste, &Taste::of_favourites(self.pack.engine.catalogue.films().take(1)));
        self.personal(if own.rated().is_empty() { sample } else { own }, &ListOptions::default(), &Mood::default(), "");
        let search = self.pack.search();
        search.titles();
        search.people();
        search.descriptions();
    }

    /// No film is in two rows, or in a row and at the top of the default list.
    pub fn rows(self, filters: &Filters, mood: &[String], listed: usize) -> Vec<Row> {
        let (engine, filter) = (&self.pack.engine, self.pack.filter(filters));
        let options = ListOptions { filter, count: listed, ..ListOptions::default() };
        let listed = self.recommended(&self.matched.taste, &options, &self.pack.mood(mood));
        let mut taste = self.matched.taste.clone().hiding(listed);
        let mut anchors: Vec<_> = engine.anchors(&taste, ANCHORED_ROWS).into_iter().map(Some).collect();
        if engine.manifest.counts.ratings > 0 {
            anchors.push(None);
        }
        let mut rows = Vec::new();
        for anchor in anchors {
            let (title, list) = match anchor {
                Some(film) => (
                    format!("Because you loved {}", shown(engine.catalogue.title(film))),
                    engine.because_of(film, &taste, &options.filter, ROW_LENGTH),
                ),
                None => ("Hidden gems".to_owned(), engine.hidden_gems(&taste, &options.filter, ROW_LENGTH)),
            };
            let list = Scored::films(&list);
            if list.len() >= SHORTEST_ROW {
                rows.push(Row { title, items: self.first(&list, ROW_LENGTH).items });
                taste = taste.hiding(list);
            }
        }
        rows
    }

    pub fn first(self, films: &[Film], count: usize) -> Films {
        let items = films.iter().take(count).map(|&film| self.pack.item(film)).collect();
        Films { items, total: films.len(), ..Films::default() }
    }

    /// Predicts the stars of the films that the visitor has not rated, once there is a rating to go by.
    fn with_stars(self, mut list: Films) -> Films {
        let taste = &self.matched.taste;
        if !taste.rated().is_empty() {
            let unrated = |item: &Item| taste.stars(item.card.film).is_none();
            let films: Vec<_> = list.items.iter().filter(|item| unrated(item)).map(|item| item.card.film).collect();
            let predictions = self.pack.engine.predictions(taste, &films).unwrap_or_default();
            for (item, prediction) in list.items.iter_mut().filter(|item| unrated(item)).zip(predictions) {
                item.figure = Some(predicted(prediction, FOR_YOU));
            }
        }
        list
    }

    fn requested(self, text: &str, count: usize) -> Films {
        let search = self.pack.search();
        let answer = search.answer(text, &self.matched.taste, count);
        let mut request = RequestReading {
            lacks_overviews: answer.has_description && !search.has_all_prose(),
            leads: !answer.is_plain && !answer.may_be_title,
            ..RequestReading::default()
        };
        if !answer.is_plain {
            answer.understood.into_iter().for_each(|it| request.understood.push((shown(&it.label), it.rest)));
        }
        if !answer.unmatched.is_empty() {
            request.unmatched = shown(&format!("“{}”", answer.unmatched.join("”, “")));
        }
        Films { request, ..self.first(&Scored::films(&answer.films), count) }
    }

    fn recommended(self, taste: &Taste, options: &ListOptions, mood: &Mood) -> Vec<Film> {
        let engine = &self.pack.engine;
        let list =
            |taste: &Taste, count| Scored::films(&engine.recommend(taste, &ListOptions { count, ..options.clone() }));
        mood.lead(engine, taste, options.count, &list)
    }

    /// One taste's list, with its predicted stars and reasons that have this `opening`.
    pub fn personal(self, taste: &Taste, options: &ListOptions, mood: &Mood, opening: &str) -> Films {
        let engine = &self.pack.engine;
        let missing_parts: Vec<_> = engine.missing_parts(options.model).map(|part| part.file.clone()).collect();
        if !missing_parts.is_empty() {
            return Films { missing_parts, ..Films::default() };
        }
        let films = self.recommended(taste, options, mood);
        let mut list = self.first(&films, options.count);
        for (item, reasons) in list.items.iter_mut().zip(engine.reasons(&mood.tilted(taste), options, &films)) {
            item.figure = reasons.prediction.filter(|_| !taste.rated().is_empty()).map(|it| predicted(it, FOR_YOU));
            item.note = self.pack.sentence(opening, &reasons);
            if item.note.is_empty() && mood.fit(engine, item.card.film) > 0 {
                item.note = "It fits tonight’s mood.".to_owned();
            }
        }
        list
    }

    fn chart(self, percentile: u8, tmdb_votes: bool, filters: &Filters, count: usize) -> Films {
        let engine = &self.pack.engine;
        let electorate = if tmdb_votes { Electorate::Tmdb } else { Electorate::Ratings };
        let options = ChartOptions { percentile: f32::from(percentile), electorate };
        let chart = engine.chart(&options, &self.pack.filter(filters), count);
        let (noun, scale) = if tmdb_votes { ("vote", "ten") } else { ("rating", "five") };
        let item = |&Scored { film, score }: &Scored| {
            let votes = match electorate {
                Electorate::Tmdb => engine.facts.tmdb_votes(film).map_or(0, |votes| votes.count),
                Electorate::Ratings => engine.catalogue.rating_count(film),
            };
            let figure = Figure { value: format!("{score:.2}"), context: counted(votes as usize, noun) };
            Item { figure: Some(figure), ..self.pack.item(film) }
        };
        let among = match chart.min_votes.ceil() as usize {
            0 | 1 => format!("Every film with a {noun}"),
            fewest => format!("Films with at least {}", counted(fewest, noun)),
        };
        let caption = format!(
            "{among}. Scores are out of {scale}; the fewer {noun}s a film has, the nearer it stays to the average of {:.2}.",
            chart.mean
        );
        let caption = if chart.films.is_empty() { String::new() } else { caption };
        Films { items: chart.films.iter().map(item).collect(), total: chart.films.len(), caption, ..Films::default() }
    }
}
