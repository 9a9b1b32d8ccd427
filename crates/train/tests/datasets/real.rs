//! The published files themselves.

use super::*;

fn read_real(name: &str, min_rating: Option<f32>) -> (Dataset, Report) {
    datasets::read(&[real_data(name)], &ReadOptions { min_rating, ..ReadOptions::default() }, |_| {}).unwrap()
}

#[test]
#[ignore = "needs MATINEE_DATA"]
fn each_data_set_has_its_published_counts_and_terms() {
    for (name, counts, forbids) in [
        ("starter", (100_004, 671, 9_125), false),
        ("ml-latest-small", (100_836, 610, 9_742), false),
        ("ml-100k", (100_000, 943, 1_682), true),
        ("ml-1m", (1_000_209, 6_040, 3_883), true),
        ("ml-1m-timed", (487_650, 2_999, 3_883), true),
        ("netflix-prize", (252, 228, 17_770), true),
        ("catalogue-2023", (0, 0, 86_537), false),
    ] {
        let (data, _) = read_real(name, None);
        assert_eq!((data.ratings.len(), data.user_count(), data.films.len()), counts, "{name}");
        assert_eq!(data.source.forbids_redistribution, forbids, "{name}");
    }
}

#[test]
#[ignore = "needs MATINEE_DATA"]
fn the_starter_joins_tmdb_and_restricts_its_prose() {
    let (data, report) = read_real("starter", None);
    assert_says(report, "Films merged with tmdb_5000_movies.csv: 3,404");
    assert_eq!(data.films[0].directors, ["John Lasseter"]);
    assert!(data.films.iter().all(|film| film.overview.len() + film.tagline.len() == 0));
}

#[test]
#[ignore = "needs MATINEE_DATA"]
fn the_kaggle_report_has_its_known_figures() {
    let (_, report) = read_real("the-movies-dataset", Some(3.0));
    for figure in ["duplicate id: 987 (keywords.csv", "links without a TMDB id: 13", "Ratings below 3 dropped: 17,834"]
    {
        assert_says(&report, figure);
    }
}

#[test]
#[ignore = "needs MATINEE_DATA"]
fn no_row_of_a_published_test_file_is_dropped() {
    let (mut data, _) = read_real("ml-100k/u1.base", None);
    let (test, _) = datasets::read_test(&real_data("ml-100k/u1.test"), &mut data, &ReadOptions::default()).unwrap();
    assert_eq!((test.len(), data.films.len()), (20_000, 1_682));
}
