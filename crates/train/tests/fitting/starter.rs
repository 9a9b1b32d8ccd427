//! The lists that the starter pack gives, in assertions that a film lover can read. Each runs on the committed pack,
//! and on a freshly trained one, so that a fault in the trainer fails it too.

use std::collections::HashSet;
use std::ops::Deref;
use std::path::Path;
use std::sync::LazyLock;

use matinee_engine::models::{ChartOptions, Electorate};
use matinee_engine::pack::Stage;
use matinee_engine::search::TitleSearch;
use matinee_engine::{Engine, Film, Filter, GenreSet, ListOptions, Scored, Taste};
use matinee_train::fit::Options;
use matinee_train::numeric::Seed;
use rand::seq::IteratorRandom;

use crate::{published, real_data, train};

static COMMITTED: LazyLock<Starter> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../public/model");
    Starter::new(matinee_train::pack::open(&folder, |_| true).unwrap())
});
static FRESH: LazyLock<Starter> = LazyLock::new(|| {
    let notes = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/notes");
    let options = Options { budget: Some(BUDGET), ..published() };
    Starter::new(train(&real_data::read(&["starter", notes]), options).pack.engine().unwrap())
});
/// As in `docs/data.md`.
const BUDGET: usize = 1_360_000;

macro_rules! on_both_packs {
    ($($test:ident,)*) => {
        mod committed {
            $(#[test] fn $test() { super::$test(&super::COMMITTED) })*
        }
        mod fresh {
            $(#[test] #[ignore = "needs MATINEE_DATA"] fn $test() { super::$test(&super::FRESH) })*
        }
    };
}

on_both_packs! {
    it_is_small_and_its_only_prose_is_model_labelled,
    films_of_today_lead_to_their_kind,
    favourites_in_one_language_bring_more_of_it,
    an_old_favourite_is_not_tied_to_the_hits_of_its_year,
    grades_enter_no_chart,
    one_favourite_visibly_matters,
    two_unlike_favourites_both_get_their_turn,
    picked_genres_alone_shape_the_list,
    at_most_two_films_of_a_series,
    the_obscurity_control_goes_from_famous_to_rare,
    a_dislike_pushes_its_like_down_without_taking_over,
    more_like_this_knows_sequels_and_audiences,
    a_reason_names_what_the_films_share,
    removing_the_named_film_lowers_the_score_more_than_removing_another,
    watching_together_spares_everyone_what_they_hate,
    the_wall_is_well_known_varied_and_adapts,
}

struct Starter {
    engine: Engine,
    search: TitleSearch,
}

impl Deref for Starter {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.engine
    }
}

impl Starter {
    fn new(engine: Engine) -> Self {
        Self { search: TitleSearch::new(&engine.catalogue), engine }
    }

    fn film(&self, title: &str) -> Film {
        self.search.resolve(title).unwrap()
    }

    fn fan_of(&self, titles: &[&str]) -> Taste {
        Taste::of_favourites(titles.iter().map(|title| self.film(title)))
    }

    fn for_you(&self, taste: &Taste) -> Vec<Film> {
        Scored::films(&self.recommend(taste, &ListOptions::default()))
    }

    fn titles(&self, list: &[Film]) -> Vec<&str> {
        list.iter().map(|&film| self.catalogue.title(film)).collect()
    }

    fn genre(&self, name: &str) -> GenreSet {
        self.catalogue.genre(name).into_iter().collect()
    }

    fn count_of(&self, name: &str, list: &[Film]) -> usize {
        list.iter().filter(|&&film| self.catalogue.genres(film).intersects(self.genre(name))).count()
    }
}

fn it_is_small_and_its_only_prose_is_model_labelled(pack: &Starter) {
    assert!(pack.manifest.parts_through(Stage::Models).map(|part| part.bytes).sum::<u64>() <= BUDGET as u64);
    assert!(pack.catalogue.films().all(|film| pack.prose(film) == ("", "") || pack.facts.is_model_labelled(film)));
    assert!(pack.manifest.credit.contains("GroupLens") && !pack.manifest.terms.is_empty());
}

fn films_of_today_lead_to_their_kind(pack: &Starter) {
    assert_eq!(pack.catalogue.years().unwrap().1, 2025);
    for (title, genre) in [("Hereditary", "Horror"), ("Encanto", "Animation"), ("Knives Out", "Mystery")] {
        assert_eq!(pack.catalogue.rating_count(pack.film(title)), 0);
        let list = pack.for_you(&pack.fan_of(&[title]));
        assert!(pack.count_of(genre, &list) >= 6, "{title}: {:?}", pack.titles(&list));
    }
}

fn favourites_in_one_language_bring_more_of_it(pack: &Starter) {
    let korean = ["Parasite (2019)", "Burning (2018)", "The Handmaiden", "Train to Busan", "The Wailing", "Poetry"];
    let hindi = ["Dangal", "3 Idiots", "Swades"];
    for (language, titles) in [("ko", &korean[..]), ("hi", &hindi)] {
        let list = pack.for_you(&pack.fan_of(titles));
        let in_it = list.iter().filter(|&&film| pack.facts.language(film) == Some(language));
        assert!(in_it.count() >= 6, "{:?}", pack.titles(&list));
    }
}

fn an_old_favourite_is_not_tied_to_the_hits_of_its_year(pack: &Starter) {
    for title in ["Heat (1995)", "Casino", "Twelve Monkeys"] {
        let list = pack.for_you(&pack.fan_of(&[title]));
        let contemporaries = list.iter().filter(|&&film| matches!(pack.catalogue.year(film), Some(1995 | 1996)));
        assert!(contemporaries.count() <= 3, "{title}: {:?}", pack.titles(&list));
    }
}

fn grades_enter_no_chart(pack: &Starter) {
    for electorate in [Electorate::Ratings, Electorate::Tmdb] {
        let chart = pack.chart(&ChartOptions { percentile: 0.0, electorate }, &Filter::default(), usize::MAX);
        assert!(chart.films.len() > 3000 && chart.films.iter().all(|it| pack.catalogue.year(it.film) <= Some(2016)));
    }
}

fn one_favourite_visibly_matters(pack: &Starter) {
    let tastes = [
        ("Spirited Away", "Animation"),
        ("The Shining", "Horror"),
        ("Before Sunrise", "Romance"),
        ("Airplane!", "Comedy"),
    ];
    let mut listed = HashSet::new();
    for (title, genre) in tastes {
        let list = pack.for_you(&pack.fan_of(&[title]));
        assert!(pack.count_of(genre, &list) >= 6, "{title}: {:?}", pack.titles(&list));
        listed.extend(list);
    }
    assert!(listed.len() >= 39);
}

fn two_unlike_favourites_both_get_their_turn(pack: &Starter) {
    let list = pack.for_you(&pack.fan_of(&["Toy Story", "The Shining"]));
    assert!(pack.count_of("Children", &list) >= 3 && pack.count_of("Horror", &list) >= 3, "{:?}", pack.titles(&list));
    // A studio's films are far more like one another than any two thrillers are.
    let list = pack.for_you(&pack.fan_of(&["My Neighbor Totoro", "Memento"]));
    assert!((3..=6).contains(&pack.count_of("Animation", &list)), "{:?}", pack.titles(&list));
}

fn picked_genres_alone_shape_the_list(pack: &Starter) {
    assert!(pack.count_of("Western", &pack.for_you(&Taste::default().with_genres(pack.genre("Western")))) >= 7);
}

fn at_most_two_films_of_a_series(pack: &Starter) {
    for (favourite, series) in [
        ("Star Wars: Episode IV", "Star Wars"),
        ("Harry Potter and the Goblet of Fire", "Harry Potter"),
        ("Star Trek II", "Star Trek"),
    ] {
        let list = pack.titles(&pack.for_you(&pack.fan_of(&[favourite])));
        assert_eq!(list.iter().filter(|title| title.starts_with(series)).count(), 2, "{list:?}");
    }
}

fn the_obscurity_control_goes_from_famous_to_rare(pack: &Starter) {
    let taste = pack.fan_of(&["Fargo", "Heat (1995)", "Memento", "Alien", "Amelie"]);
    let fame = [0.0, 0.3, 0.65, 1.0].map(|obscurity| {
        let list = pack.recommend(&taste, &ListOptions { obscurity, ..ListOptions::default() });
        list.iter().map(|it| pack.catalogue.expected_raters(it.film) as u32).sum::<u32>()
    });
    assert!(fame.is_sorted_by(|a, b| a > b) && fame[3] * 4 < fame[0], "{fame:?}");
}

fn a_dislike_pushes_its_like_down_without_taking_over(pack: &Starter) {
    let likes = ["The Matrix", "Fight Club", "Inception", "Gladiator", "Memento"].map(|title| (pack.film(title), 5.0));
    let list =
        |taste: &Taste| Scored::films(&pack.recommend(taste, &ListOptions { count: 200, ..ListOptions::default() }));
    let disliked = pack.film("Kill Bill: Vol. 1");
    let before = list(&Taste::new(likes).hiding([disliked]));
    let after = list(&Taste::new(likes.into_iter().chain([(disliked, 0.5)])));
    let place = |list: &[Film]| list.iter().position(|&it| it == pack.film("Kill Bill: Vol. 2")).unwrap_or(list.len());
    assert!(place(&after) > place(&before) + 10, "{} to {}", place(&before), place(&after));
    assert!(after[..10].iter().filter(|film| before[..10].contains(film)).count() >= 6);
}

fn more_like_this_knows_sequels_and_audiences(pack: &Starter) {
    let similar = |title| pack.titles(&Scored::films(&pack.similar(pack.film(title), &Filter::default(), 10)));
    assert_eq!(similar("Star Wars: Episode IV")[0], "Star Wars: Episode V - The Empire Strikes Back");
    let knights = similar("The Dark Knight");
    assert!(knights[..2].contains(&"Batman Begins") && knights[..2].contains(&"The Dark Knight Rises"), "{knights:?}");
    assert!(!knights.contains(&"Batman & Robin"));
    assert!(similar("Rear Window")[..3].contains(&"Vertigo"));
}

fn a_reason_names_what_the_films_share(pack: &Starter) {
    let reasons = &pack.reasons(
        &pack.fan_of(&["Alien", "Toy Story", "Annie Hall"]),
        &ListOptions::default(),
        &[pack.film("Toy Story 2")],
    )[0];
    assert_eq!(pack.titles(&reasons.because), ["Toy Story"]);
    assert_eq!(pack.facts.people.get(reasons.directors[0] as usize), "John Lasseter");
    assert!(reasons.same_series && !reasons.cast.is_empty() && !reasons.keywords.is_empty());
}

/// Of all pairs of a named like and another like, the share in which removing the named one lowers the score more.
fn share_of_true_reasons(pack: &Starter, likes: usize) -> f64 {
    let (options, panel) = (ListOptions::default(), &pack.models.panel);
    let (mut true_pairs, mut pairs) = (0, 0);
    let liked = |row: usize| panel.row(row).filter(|cell| cell.liked > 0.0).map(|cell| cell.film);
    for row in (0..panel.len()).filter(|&row| liked(row).count() >= likes).take(8) {
        let taste = Taste::of_favourites(liked(row).sample(&mut Seed(1).at(row).random(), likes));
        let list = pack.for_you(&taste);
        let without = |film| pack.list_scores(&taste.without(film), options.obscurity, &list);
        let scores: Vec<(Film, Vec<f32>)> = taste.likes().map(|like| (like.film, without(like.film))).collect();
        for (place, reasons) in pack.reasons(&taste, &options, &list).iter().enumerate() {
            let (named, others): (Vec<_>, Vec<_>) = scores.iter().partition(|(film, _)| *film == reasons.because[0]);
            true_pairs += others.iter().filter(|(_, scores)| named[0].1[place] < scores[place]).count();
            pairs += others.len();
        }
    }
    true_pairs as f64 / pairs as f64
}

fn removing_the_named_film_lowers_the_score_more_than_removing_another(pack: &Starter) {
    assert_eq!(share_of_true_reasons(pack, 3), 1.0);
    assert_eq!(share_of_true_reasons(pack, 20), 1.0);
    for likes in [21, 60] {
        let share = share_of_true_reasons(pack, likes);
        assert!(share > 0.95, "{share} with {likes} likes");
    }
}

fn watching_together_spares_everyone_what_they_hate(pack: &Starter) {
    let horror_fan = pack.fan_of(&["The Shining", "Halloween", "The Exorcist", "Groundhog Day"]);
    let hated = ["Scream", "Saw", "The Texas Chainsaw Massacre (1974)"].map(|title| (pack.film(title), 0.5));
    let romantic = Taste::new(
        ["Amelie", "Notting Hill", "Toy Story"].map(|title| (pack.film(title), 5.0)).into_iter().chain(hated),
    );
    let list: Vec<Scored> = pack.together(&[horror_fan.clone(), romantic.clone()], &Filter::default(), 10);
    let list = Scored::films(&list);
    assert!(list.len() == 10 && list.iter().all(|&film| horror_fan.is_open(film) && romantic.is_open(film)));
    assert!(
        pack.count_of("Horror", &list) <= 1 && pack.count_of("Horror", &pack.for_you(&horror_fan)) >= 6,
        "{:?}",
        pack.titles(&list)
    );
}

fn the_wall_is_well_known_varied_and_adapts(pack: &Starter) {
    let wall = pack.wall(&Taste::default(), &Filter::default(), 24);
    assert!(wall.iter().all(|&film| pack.catalogue.expected_raters(film) >= 50.0));
    let recent = wall.iter().filter(|&&film| pack.catalogue.year(film) > Some(2016)).count();
    assert!((4..=14).contains(&recent), "{:?}", pack.titles(&wall));
    assert!(
        ["Horror", "Animation", "Romance", "Sci-Fi", "Comedy", "War"]
            .iter()
            .all(|genre| pack.count_of(genre, &wall) > 0)
    );
    let adapted = pack.wall(&pack.fan_of(&["Toy Story"]), &Filter::default(), 24);
    assert!(pack.count_of("Children", &adapted) > pack.count_of("Children", &wall));
}
