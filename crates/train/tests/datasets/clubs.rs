//! A club's ratings: a column for each member, a workbook, or each member's own export.

use super::*;

/// "title rating" for each member, in stars, in a fixed order.
fn members(data: &Dataset) -> Vec<String> {
    let line = |rating: &matinee_train::dataset::Rating| {
        format!("{} {}", data.films[rating.film as usize].title, rating.stars)
    };
    let mut members: Vec<_> = data
        .ratings
        .chunk_by(|a, b| a.user == b.user)
        .map(|it| it.iter().map(line).collect::<Vec<_>>().join(", "))
        .collect();
    members.sort();
    members
}

#[test]
fn each_member_may_have_a_column() {
    let sheet = "Date,Film,Genre,Ann,Bo,Cy,Average\n2026-01-31,Heat,Crime,5,,3,4\n2026-02-28,Up,Animation,1,2,4,2.33\n";
    let (data, report) = read(&[("club.csv", sheet)]);
    assert_eq!(ratings(&data), ["Ann Up 1", "Ann Heat 5", "Cy Up 4", "Cy Heat 3", "Bo Up 2"]);
    assert_eq!(data.films[1].genres, ["Crime"]);
    assert_says(report, "a person each \"Ann\", \"Bo\", \"Cy\"");
}

#[test]
fn a_list_of_films_with_figures_is_no_club() {
    let list = "title,genres,imdb_rating,metascore,runtime\nHeat,Crime,8.3,76,170\nUp,Animation,8.3,88,96\n";
    assert!(read(&[("shelf.csv", list)]).0.ratings.is_empty());
    let (data, report) = read(&[("shelf.csv", "title,genres,rating\nHeat,Crime,8.3\nUp,Animation,8.2\n")]);
    assert!(data.ratings.is_empty());
    assert_says(report, "its ratings are not used");
}

#[test]
fn a_table_of_many_people_is_read_by_the_importers_rules() {
    let sheet = "member,title,type,status,rating,my rating\na,Heat,movie,completed,8.3,2\na,Up,movie,planning,8.2,0\n\
        a,Dune,book,completed,7.9,5\nb,Heat,movie,completed,8.3,5\nb,Isles: Season 1,,completed,7.0,4\n";
    let (data, report) = read(&[("r.csv", sheet)]);
    assert_eq!(ratings(&data), ["a Heat 2", "b Heat 5"]);
    assert_says(report, "rating \"my rating\"; status \"status\"; type \"type\"");
    let (data, _) = read(&[("r.csv", "member,title,status\na,Heat,watched\na,Up,watchlist\n")]);
    assert_eq!(members(&data), ["Heat 5"]);
}

const IMDB: &str =
    "Const,Your Rating,Title,Title Type,IMDb Rating,Year\ntt01,4,Tide,Movie,8.1,1986\ntt02,9,Isles,TV Series,7,2013\n";
const LETTERBOXD: &str =
    "Date,Name,Year,Letterboxd URI,Rating\n2025-01-01,Tide,1986,uri,4.5\n2025-01-01,Long Harbour,2000,uri,1\n";

#[test]
fn each_member_may_hand_in_an_export() {
    let trakt = r#"[{"rating": 6, "movie": {"title": "Marea", "year": 1986, "ids": {"imdb": "tt01"}}}]"#;
    let diary = "Date,Name,Year,Letterboxd URI,Rating,Rewatch\n2024-01-01,Tide,1986,uri,2,\n";
    let films = "id,title,year\n1,Tide,1986\n2,The Long Harbour,1999\n3,Up,2009\n";
    let files = [
        ("ann.csv", IMDB),
        ("ratings.csv", LETTERBOXD),
        ("diary.csv", diary),
        ("cy.json", trakt),
        ("di.csv", "title,score\nTide,100\n"),
        ("films.csv", films),
    ];
    let (data, _) = read(&files);
    assert_eq!(members(&data), ["Tide 2", "Tide 3", "Tide 4.5, The Long Harbour 1", "Tide 5"]);
    assert_eq!(read(&[("ann/ratings.csv", IMDB), ("bo/ratings.csv", LETTERBOXD)]).0.user_count(), 2);
}

#[test]
fn what_only_one_members_rows_say_of_a_film_is_not_taken() {
    let (data, _) = read(&[("ann.csv", IMDB), ("bo.csv", LETTERBOXD)]);
    assert!(data.films.iter().all(|film| film.imdb.is_none() && film.is_unlisted));

    let rows: String = (1..=5).map(|member| format!("m{member},Heat,4,Crime\n")).collect();
    let film =
        read(&[("r.csv", format!("member,title,rating,genre\nm0,HEAT (our first date),5,Guilty pleasure\n{rows}"))])
            .0
            .films
            .remove(0);
    assert_eq!(
        (film.id.as_str(), film.title.as_str(), film.aliases.len(), film.genres),
        ("Heat", "Heat", 0, vec!["Crime".into()])
    );
}

#[test]
fn a_films_details_count_by_people_and_not_by_rows_or_their_order() {
    let genres_after = |first_rows: String| {
        let common: String = (0..6).map(|member| format!("m{member},Heat (1995),4,Crime\n")).collect();
        let (data, _) = read(&[("club.csv", format!("member,title,rating,genres\n{first_rows}{common}"))]);
        data.films[0].genres.clone()
    };
    assert_eq!(genres_after("ann,Heat (1995),5,Our favourite\n".repeat(9)), ["Crime"]);
    assert_eq!(genres_after((0..40).map(|it| format!("x{it},Heat (1995),3,Shelf {it}\n")).collect()), ["Crime"]);
}

#[test]
fn a_workbook_may_hold_the_films_and_the_ratings() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, [["id", "title", "genre"], ["7", "Heat", "Crime"]]).unwrap();
    let marks = workbook.add_worksheet().write_row(1, 0, ["member", "filmId", "score"]).unwrap();
    marks.write_row(2, 0, [1.0, 7.0, 4.5]).unwrap().write_row(3, 0, [2, 7, 2]).unwrap();
    let folder = folder(&[("club.xlsx", workbook.save_to_buffer().unwrap())]);
    for path in [folder.path().to_owned(), folder.path().join("club.xlsx")] {
        assert_eq!(ratings(&read_paths(&[path]).unwrap().0), ["1 Heat 4.5", "2 Heat 2"]);
    }
}

#[test]
fn a_name_is_one_member_however_it_is_typed_and_an_id_is_not() {
    let users = |heading| {
        read(&[("r.csv", format!("{heading},title,rating\nAnn,Up,4\nann.,Heat,2\nANN,Tide,3\n"))]).0.user_count()
    };
    assert_eq!(["Member", "userId"].map(users), [1, 3]);
}
