//! Requests as a visitor types them, on the starter pack.

use std::path::Path;
use std::sync::LazyLock;

use matinee_engine::pack::{MANIFEST_FILE, Manifest};
use matinee_engine::{Engine, Film, Filter, Scored, Taste};
use matinee_request::{Answer, Indexes, Search};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

static STARTER: LazyLock<Engine> = LazyLock::new(|| {
    let read = |file: &str| std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../public/model").join(file));
    let manifest = Manifest::parse(&read(MANIFEST_FILE).unwrap()).unwrap();
    let mut engine = Engine::new(manifest.clone());
    manifest.parts.iter().for_each(|part| engine.load(part, &read(&part.file).unwrap()).unwrap());
    engine
});

fn on(engine: &Engine, test: impl FnOnce(Search)) {
    test(Search { engine, indexes: &Indexes::default() });
}

fn ask(search: Search, text: &str) -> Answer {
    search.best(text, &Taste::default(), 10)
}

fn labels(answer: &Answer) -> Vec<String> {
    answer.understood.iter().map(|it| it.label.clone()).collect()
}

fn films(answer: &Answer) -> Vec<Film> {
    Scored::films(&answer.films)
}

fn titles(search: Search, text: &str) -> Vec<&'static str> {
    films(&ask(search, text)).into_iter().map(|film| STARTER.catalogue.title(film)).collect()
}

const READINGS: &[(&str, &str)] = &[
    ("scary but not gory", "Scary; Not gory"),
    ("I'd like a comedy", "Comedy"),
    ("I feel like something funny tonight", "Funny"),
    ("a good film", "Any film"),
    ("a feel-good movie for kids, not animated", "Feel-good; For children; Not animation"),
    ("no horror, romance or musicals", "Not horror; Not romance; Not musical"),
    ("not scary, funny", "Not scary; Funny"),
    ("horror without gore or violence", "Horror; Not gory; Not violent"),
    ("thriller that isn't too violent", "Thriller; Not violent"),
    ("french comedies and dramas from the 60s", "French; Comedy or Drama; 1960–1969"),
    ("action and comedy", "Action; Comedy"),
    ("non-english crime", "Not English; Crime"),
    ("thrillers from south korea", "Thriller; Korean"),
    ("drama set in japan", "Drama; “japan”"),
    ("70s and 80s sci-fi", "1970–1979 or 1980–1989; Sci-Fi"),
    ("late 90's romcom", "1996–1999; Romantic comedy"),
    ("comedy 1990-1995", "Comedy; 1990–1995"),
    ("anime before 2000", "“anime”; Until 1999"),
    ("horror since 2015", "Horror; From 2015 on"),
    ("an old western", "Until 1979; Western"),
    ("old man and a dog", "“old man and a dog”"),
    ("short comedy under 90 minutes", "Comedy; Up to 89 minutes"),
    ("western no longer than 2 hours", "Western; Up to 120 minutes"),
    ("drama between 90 and 120 minutes", "Drama; 90–120 minutes"),
    ("mystery, an hour and a half or less", "Mystery; Up to 90 minutes"),
    ("fantasy of at least 0 minutes", "Fantasy; Any length"),
    ("fantasy over 2.5h", "Fantasy; At least 151 minutes"),
    ("cold war thriller", "“cold war”; Thriller"),
    ("ww2 drama", "“ww2”; Drama"),
    ("superhero but not marvel", "“superhero”; Without “marvel”"),
    ("zombies or vampires", "“zombies or vampires”"),
    ("gore-free horror", "Not gory; Horror"),
    ("black comedy, not sci-fi", "Dark; Comedy; Not sci-fi"),
    ("a musical for my 7 year old", "Musical; For children"),
    ("a man wakes up with no memory", "“man wakes up with no memory”"),
    ("leonardo di caprio", "Leonardo DiCaprio"),
    ("an Inception-like thriller", "Like Inception (2010); Thriller"),
    ("alien meets jaws", "Like Alien (1979); Like Jaws (1975)"),
    ("boy meets girl in paris", "“boy meets girl in paris”"),
    ("films by nolan", "By Christopher Nolan"),
    ("by cristopher nolan", "By Christopher Nolan"),
    ("Tarantino's westerns", "Quentin Tarantino; Western"),
    ("with de niro and pacino", "Robert De Niro; Al Pacino"),
    ("starring meryl streep, not a musical", "With Meryl Streep; Not musical"),
    ("raised by wolves", "“raised by wolves”"),
    ("something like Alien but funnier", "Like Alien (1979); Funny"),
    ("like The Matrix and Blade Runner", "Like The Matrix (1999); Like Blade Runner (1982)"),
    ("similar to Heat (1995) from the 2000s", "Like Heat (1995); 2000–2009"),
    ("like no country for old men", "Like No Country for Old Men (2007)"),
    ("sci-fi, not like incepton", "Sci-Fi; Not like Inception (2010)"),
    ("I hated Titanic, want a romance", "Not like Titanic (1997); Romance"),
    ("less scary than the shining", "Not scary; Like The Shining (1980)"),
    ("cult classic horror", "“cult classic”; Horror"),
    ("dark without being scary", "Dark; Not scary"),
    ("sequel to alien", "Like Alien (1979)"),
    ("i loved arrival, what next", "Like Arrival (2016)"),
    ("scifi w/o aliens", "Sci-Fi; Without “aliens”"),
    ("not interested in romance or war", "Not romance; Not war"),
    ("tired of superheroes, action", "Without “superheroes”; Action"),
    ("highly rated crime dramas", "Crime; Drama"),
    ("a strong female lead", "“strong female lead”"),
    ("murder on a cruise", "“murder on a cruise”"),
    ("a hanks comedy", "Tom Hanks; Comedy"),
    ("hitchcock-style thriller", "Alfred Hitchcock; Thriller"),
    ("happy ending romance", "Feel-good; Romance"),
    ("something light, nothing heavy", "Feel-good; Not dark"),
    ("heavy rain at night", "“heavy rain at night”"),
    ("animated, half an hour", "Animation; 20–40 minutes"),
];

#[test]
fn requests_are_read_as_meant_and_answered() {
    on(&STARTER, |search| {
        for (text, meant) in READINGS {
            let answer = ask(search, text);
            assert_eq!(labels(&answer).join("; "), *meant, "{text}");
            assert!(!answer.films.is_empty() && answer.unmatched.is_empty(), "{text}");
        }
    });
}

#[test]
fn taking_one_thing_away_leaves_the_others_as_they_were() {
    on(&STARTER, |search| {
        for (text, _) in READINGS {
            let answer = ask(search, text);
            for (place, understood) in answer.understood.iter().enumerate() {
                let mut others = labels(&answer);
                others.remove(place);
                assert_eq!(labels(&search.answer(&understood.rest, &Taste::default(), 1)), others, "{text}");
            }
        }
    });
}

#[test]
fn every_answer_passes_the_filters_that_were_asked_for() {
    on(&STARTER, |search| {
        for (text, filters) in [
            ("scary but not gory", "mood=scary without-content=gory"),
            ("korean thriller", "language=ko genre=Thriller"),
            ("90s action", "from=1990 to=1999 genre=Action"),
            ("british heist under 2 hours, no comedy", "country=GB minutes=119 without=Comedy"),
            ("like Toy Story but not animated", "without=Animation"),
        ] {
            let mut filter = Filter::default();
            for (parameter, value) in filters.split(' ').filter_map(|it| it.split_once('=')) {
                filter.add(&STARTER.catalogue, &STARTER.facts, parameter, value).unwrap();
            }
            let found = films(&ask(search, text));
            assert!(!found.is_empty() && found.iter().all(|&film| STARTER.passes(&filter, film)), "{text}");
        }
    });
}

#[test]
fn an_age_counts_back_from_the_last_year() {
    on(&STARTER, |search| {
        let first = STARTER.catalogue.years().unwrap().1 - 9;
        for text in ["from the last decade", "no older than 10 years", "newer than a decade"] {
            assert_eq!(labels(&ask(search, text)), [format!("From {first} on")], "{text}");
        }
    });
}

#[test]
fn like_a_film_gives_its_similar_films() {
    on(&STARTER, |search| {
        let similar = STARTER.similar(search.titles().resolve("Fargo").unwrap(), &Filter::default(), 200);
        assert_eq!(ask(search, "movies like fargo").films, similar[..10]);
    });
}

#[test]
fn a_title_wins_over_the_request_that_it_spells() {
    on(&STARTER, |search| {
        for title in
            ["Scary Movie", "No Country for Old Men", "Some Like It Hot", "The French Connection", "1917", "Alien"]
        {
            assert_eq!(titles(search, &title.to_lowercase())[0], title);
        }
        assert!(titles(search, "the family")[0] == "The Family" && titles(search, "family")[0] != "The Family");
        assert_eq!(
            [titles(search, "teh matirx")[0], titles(search, "the dark kni")[0]],
            ["The Matrix", "The Dark Knight"]
        );
    });
}

#[test]
fn a_description_finds_the_films_that_it_is_of() {
    on(&STARTER, |search| {
        for (text, film) in [
            ("time loop", "Groundhog Day"),
            ("dinosaurs in a theme park", "Jurassic Park"),
            ("studio ghibli", "Spirited Away"),
            ("dystopian", "Minority Report"),
        ] {
            assert!(titles(search, text).contains(&film), "{text}");
        }
    });
}

#[test]
fn what_finds_nothing_is_named_and_passed_over() {
    on(&STARTER, |search| {
        let answer = ask(search, "funny heist qzxqzx");
        assert_eq!((films(&answer), answer.unmatched), (films(&ask(search, "funny heist")), vec!["qzxqzx".into()]));
        let answer = ask(search, "scary pixar films by lasseter");
        assert!(!answer.films.is_empty() && answer.unmatched == ["scary"]);
        let answer = ask(search, "hitchcock dinosaurs");
        assert_eq!((labels(&answer), answer.unmatched), (vec!["Alfred Hitchcock".into()], vec!["dinosaurs".into()]));
        assert_eq!(ask(search, "a97 horror").unmatched, ["a97"]);
        assert_eq!(ask(search, "korean western before 1950").films, []);
    });
}

#[test]
fn without_labels_a_mood_falls_back_on_its_genre_and_a_note_on_words() {
    let mut bare = STARTER.clone();
    (bare.facts.moods, bare.facts.content_notes) = Default::default();
    on(&bare, |search| {
        let horror = bare.catalogue.genre("Horror").unwrap();
        let (found, slashers) = (films(&ask(search, "scary but not gory")), search.descriptions().mentions("slasher"));
        assert_eq!(found.len(), 10);
        assert!(found.iter().all(|&film| bare.catalogue.genres(film).contains(horror) && !slashers[film as usize]));
    });
}

#[test]
fn taste_orders_equal_answers() {
    on(&STARTER, |search| {
        let animated = |favourites: [&str; 2]| {
            let taste = Taste::of_favourites(favourites.map(|title| search.titles().resolve(title).unwrap()));
            let animation = STARTER.catalogue.genre("Animation").unwrap();
            let found = films(&search.best("90s comedy", &taste, 10));
            found.iter().filter(|&&film| STARTER.catalogue.genres(film).contains(animation)).count()
        };
        assert!(animated(["Finding Nemo", "Tarzan (1999)"]) > animated(["Reservoir Dogs", "Snatch"]));
    });
}

#[test]
fn any_words_in_any_order_give_distinct_films_best_first() {
    let words: Vec<_> =
        READINGS.iter().flat_map(|(text, _)| text.split(' ')).chain(["0", "9999", "-", "(", "é", "<"]).collect();
    let word =
        prop_oneof![9 => prop::sample::select(words).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    let config = Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    on(&STARTER, |search| {
        let holds = |words: Vec<String>| {
            let found = search.answer(&words.join(" "), &Taste::default(), 5).films;
            prop_assert!(found.len() <= 5 && found.is_sorted_by(|a, b| a.score >= b.score && a.film != b.film));
            Ok(())
        };
        TestRunner::new(config).run(&prop::collection::vec(word, 0..8), holds).unwrap();
    });
}
