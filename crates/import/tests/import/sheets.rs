//! Sheets and lists that people keep themselves.

use matinee_import::{ImportError, read, read_person};
use rust_xlsxwriter::Workbook;

use super::{check, rows, says};

const SHEET: &str = "a spreadsheet";

#[test]
fn ones_own_rating_beats_an_average_beside_it() {
    for header in
        ["Rating,My Rating", "Score,Rating (mine)", "IMDb Rating,Rating", "Rating,Score", "Average,Stars", "IMDb,Me"]
    {
        let sheet = format!("Title,{header}\nTide,8.3,2\nSalt,7.1,\nEcho,6.4,5\n");
        let export = check("x.csv", sheet, SHEET, &["Tide 0 4 s", "Salt 0 0 s", "Echo 0 10 s"]);
        assert!(says(&export, &format!("rating \"{}\"", header.split(',').nth(1).unwrap())), "{header}");
        assert_eq!(export.rows[0].film.imdb, None);
    }
    check("x.csv", "Title,Rating,Your score\nTide,8,\n", SHEET, &["Tide 0 0 s"]);
    check("x.csv", "Title,Rating,Score\nTide,PG,4\n", SHEET, &["Tide 0 8 s"]);
    assert!(says(
        &check("x.csv", "Title,Year,Wertung\nTide,1986,4\n", SHEET, &["Tide 1986 0 s"]),
        "Not used: \"Wertung\""
    ));
}

#[test]
fn a_status_decides_between_seen_and_watchlist() {
    for (column, seen, wanted) in [
        ("Status", "Completed", "Plan to Watch"),
        ("List", "watched", "want-to-see"),
        ("Watched?", "yes", "no"),
        ("Seen", "x", ""),
        ("Watched", "2025-03-01", ""),
        ("Watchlist", "FALSE", "TRUE"),
    ] {
        let sheet = format!("Title,Year,{column}\nTide,1986,{seen}\nSalt,2010,{wanted}\n");
        check("x.csv", sheet, SHEET, &["Tide 1986 0 s", "Salt 2010 0 w"]);
    }
    let scored = "Title,Score,Status,Liked\nTide,9,completed,yes\nSalt,0,planning,\nEcho,1,seen,no\nUp,,borrowed,\n";
    let export = check("watchlist.csv", scored, SHEET, &["Tide 0 9 sf", "Salt 0 0 w", "Echo 0 1 s", "Up 0 0 "]);
    assert_eq!(export.problem_count, 1);
    check("x.csv", "Title,Year,Status\nTide,1986,Released\n", SHEET, &["Tide 1986 0 s"]);
}

#[test]
fn only_films_are_films() {
    for column in ["Type", "media_type", "Category"] {
        let sheet = format!("Title,{column}\nTide,Movie\nSalt,Book\nEcho,Manga\nUp,TV\n");
        check("x.csv", sheet, SHEET, &["Tide 0 0 s", "Salt 0 0 s!", "Echo 0 0 s!", "Up 0 0 s!"]);
    }
    check("x.csv", "Title,Category\nTide,Music\nSalt,Comic book\n", SHEET, &["Tide 0 0 s", "Salt 0 0 s"]);
}

#[test]
fn a_stated_top_mark_is_honoured() {
    check("x.csv", "Title,Rating\nTide,5/10\nSalt,5/5\nEcho,👎\n", SHEET, &["Tide 0 5 s", "Salt 0 10 s", "Echo 0 1 s"]);
    check("x.csv", "Title,Rating (out of 10)\nTide,5\nSalt,2\n", SHEET, &["Tide 0 5 s", "Salt 0 2 s"]);
    check("x.csv", "Title,Stars /4\nTide,4\nSalt,2\n", SHEET, &["Tide 0 10 s", "Salt 0 5 s"]);
}

#[test]
fn the_report_says_how_zeros_were_read() {
    let sheet = |heading| format!("Title,{heading}\nTide,7\nSalt,0\nEcho,0\nUp,9\n");
    let export = check("x.csv", sheet("Rating"), SHEET, &["Tide 0 7 s", "Salt 0 0 s", "Echo 0 0 s", "Up 0 9 s"]);
    assert!(says(&export, "A 0 was read as no rating"));
    check("x.csv", sheet("Rating (0-10)"), SHEET, &["Tide 0 7 s", "Salt 0 1 s", "Echo 0 1 s", "Up 0 9 s"]);
}

#[test]
fn a_bare_list_needs_no_header() {
    for list in [
        "Paris, Texas (1984)\n2046 (2004)\n",
        "Seen last year:\r\n\r\n1. Paris, Texas - 1984\r\n2. 2046 - 2004",
        "Title\n\"Paris, Texas (1984)\"\n2046 (2004)\n",
        "- Paris, Texas, 1984\n- 2046, 2004\n",
        "\"Paris, Texas\",1984\n2046,2004\n",
    ] {
        check("x.txt", list, SHEET, &["Paris, Texas 1984 0 s", "2046 2004 0 s"]);
    }
    check("x.txt", "Tide\nFilm (1965)\n", SHEET, &["Tide 0 0 s", "Film 1965 0 s"]);
    check("x.txt", "Tide;1986;3,5\nSalt;2010;2\n", SHEET, &["Tide 1986 7 s", "Salt 2010 4 s"]);
    check("x.txt", "tt0000011 \u{a0}M, 4\ntt0000012 \u{a0}Up, 2009, 4\n", SHEET, &["M, 4 0 0 s", "Up 2009 8 s"]);
    let ids = read("watchlist.txt", b"tt0000011\nhttps://www.imdb.com/title/tt0000012/?ref_=x\n").unwrap().rows;
    assert!(ids.iter().map(|row| (row.film.imdb, row.mark.watchlist)).eq([(Some(11), true), (Some(12), true)]));
    for other in ["<html>\n<body>Up</body>\n", "1\t2\t5\n1\t3\t4\n", "12\n13\n"] {
        assert!(matches!(read("x.txt", other.as_bytes()), Err(ImportError::NoFilmColumn(_))), "{other}");
    }
}

#[test]
fn a_persons_name_may_hold_any_sign() {
    for name in ["Bo <3", "Bo <bo@example.no>", "bo@site.example", "{Bo}", "Bo \"Ace\" Lind", "Bo=Bo"] {
        let sheet = format!("Film,Ann,\"{}\"\nTide,4,2\nSalt,3,5\n", name.replace('"', "\"\""));
        assert_eq!(
            rows(&read_person("x.csv", sheet.as_bytes(), name).unwrap()),
            ["Tide 0 4 s", "Salt 0 10 s"],
            "{name}"
        );
    }
    for code in ["<title>,<body>\n<a>,<b>\n", "function f(id, title, year2) {\n  x = {a, b, c};\n}\n"] {
        assert!(matches!(read("x.txt", code.as_bytes()), Err(ImportError::NoFilmColumn(_))), "{code}");
    }
}

#[test]
fn a_column_of_marks_that_is_not_taken_for_a_person_is_named() {
    let export = read_person("x.csv", b"Film,Ann,Bo,Doris Day\nTide,4,2,3\nSalt,3,5,1\n", "Ann").unwrap();
    assert!(says(&export, "Not used: \"Doris Day\". If one is a person's"));
}

#[test]
fn each_person_may_have_a_column() {
    let sheet = b"No.,Film,Year,Picked by,Ann,Bo,Cy,Average\n1,Tide,1986,Bo,9,4,,6.5\n2,Salt,2010,Cy,,3,8,5.5\n";
    assert_eq!(read("x", sheet), Err(ImportError::SeveralPeople(vec!["Ann".into(), "Bo".into(), "Cy".into()])));
    assert_eq!(rows(&read_person("x", sheet, "Bo").unwrap()), ["Tide 1986 4 s", "Salt 2010 3 s"]);
    assert_eq!(rows(&read_person("x", sheet, "Ann").unwrap()), ["Tide 1986 9 s"]);
}

#[test]
fn who_is_a_rater_only_if_films_are_rated_under_several_names() {
    check("x", "Film,Who,Rating\nTide,Ann,4\nSalt,Bo,2\n", SHEET, &["Tide 0 8 s", "Salt 0 4 s"]);
    let club = b"Film,Who,Rating\nTide,Ann,4\nSalt,Ann,2\nTide,Bo,1\nSalt,Bo,5\n";
    assert!(matches!(read("x", club), Err(ImportError::SeveralPeople(_))));
}

#[test]
fn utf_16_reads_like_utf_8() {
    let units = || "\u{feff}Title\tRating\r\nCafé 千\t4\r\n".encode_utf16();
    check("x.txt", units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), SHEET, &["Café 千 0 8 s"]);
    check("x.txt", units().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), SHEET, &["Café 千 0 8 s"]);
}

#[test]
fn a_workbooks_sheets_are_read_by_their_names() {
    let mut workbook = Workbook::new();
    let seen = workbook.add_worksheet().set_name("2026").unwrap();
    seen.write(0, 0, "My films").unwrap().write_row(2, 1, ["Film", "Year", "Score"]).unwrap();
    seen.write(3, 1, "Paris, \"Texas\"").unwrap().write_row(3, 2, [1984.0, 4.5]).unwrap();
    seen.write_row(5, 1, [1917, 2019]).unwrap().write(5, 3, "good").unwrap();
    workbook
        .add_worksheet()
        .set_name("Watchlist")
        .unwrap()
        .write_row(0, 0, ["Title", "Year"])
        .unwrap()
        .write(1, 0, "Up")
        .unwrap();
    workbook.add_worksheet().set_hidden(true).write_row(0, 0, ["Title", "Year"]).unwrap().write(1, 0, "Gone").unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    let export = check("mine.xlsx", &bytes, SHEET, &["Paris, \"Texas\" 1984 9 s", "1917 2019 0 s", "Up 0 0 w"]);
    assert_eq!(export.problems[0].place, "2026, line 6");

    workbook.worksheet_from_index(0).unwrap().write(1_000_000, 16_000, "far").unwrap();
    assert_eq!(read("mine.xlsx", &workbook.save_to_buffer().unwrap()).unwrap().rows, export.rows);
}

#[test]
fn steering_codes_are_dropped_from_titles_and_headers() {
    let export = check("x.csv", "Title,Rating\u{1b}\nTi\u{202e}de\u{1b},4\n", SHEET, &["Tide 0 8 s"]);
    assert!(says(&export, "rating \"Rating\"."));
}

#[test]
fn a_header_past_the_limit_is_named_as_such() {
    let wide = format!("Title{}\nTide,4\n", ",a member".repeat(20_000));
    assert!(read("x", wide.as_bytes()).unwrap_err().to_string().contains("header is longer than 100 kB"));
}

#[test]
fn two_works_with_one_tmdb_id_keep_their_own_ratings() {
    let export = matinee_import::read("a.csv", b"title,year,tmdbId,rating\nTide,1990,7,5\nKites,2011,7,1\n").unwrap();
    assert_eq!(Vec::from_iter(export.rows.iter().map(|row| row.mark.stars())), [Some(5.0), Some(1.0)]);
}
