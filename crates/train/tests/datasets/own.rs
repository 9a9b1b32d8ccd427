//! An owner's own spreadsheets.

use matinee_train::datasets::{DateOrder, limits};

use super::*;

#[test]
fn a_sheet_reads_the_same_however_it_is_saved() {
    for sheet in [
        &b"user,title,rating\nZo\xc3\xab,\"Paris, Texas\",8.5\nAl,Up,3\n"[..],
        b"Film club 2024\r\n\r\nScore;Film;Member\r\n8,5;Paris, Texas;Zo\xeb\r\n;;\r\n3;Up;Al\r\nTotal;11,5;\r\n",
        b"\xef\xbb\xbfName\tMovie Title\tStars (1-10)\nZoe\xcc\x88\tParis, Texas\t8.5\nAl\tUp\t3",
    ] {
        assert_eq!(ratings(&read(&[("ratings.csv", sheet)]).0), ["Zoë Paris, Texas 8.5", "Al Up 3"]);
    }
}

#[test]
fn ratings_find_their_films_by_text_id_or_by_title() {
    let films = (
        "films.csv",
        "id,name,year,genre,director\nx1,Heat,1986,crime,Al Reed\n300,Heat,1995,\"Crime, drama\",\nx3,300,2006,,\n",
    );
    let by_id = read(&[films, ("scores.csv", "customer,item,score\nann,300,5\nann,x3,1\n")]).0;
    let by_title = read(&[films, ("scores.csv", "customer,title,year,score\nann,HEAT,1995,5\nann,300,,1\n")]).0;
    assert_eq!(by_id.ratings, by_title.ratings);
    assert_eq!(by_id.ratings.iter().map(|rating| rating.film).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(by_id.films[1].genres, ["Crime", "Drama"]);
}

#[test]
fn flags_name_unusual_columns() {
    let files = [("ratings.csv", "Kunde,Werk,Note\nann,Up,4\nbo,Up,2\n")];
    assert_says(refusal(&files), "Its columns are: Kunde, Werk, Note");
    let named = |name: &str| Some(name.to_owned());
    let mut options = ReadOptions { user_column: named("kunde"), film_column: named("Werk"), ..ReadOptions::default() };
    assert_says(read_with(&files, &options).unwrap_err(), "--rating-column \"Note\"");
    options.rating_column = named("Mark");
    assert_says(read_with(&files, &options).unwrap_err(), "no column \"Mark\"");
    options.rating_column = named("Note");
    assert_eq!(ratings(&read_with(&files, &options).unwrap().0), ["ann Up 4", "bo Up 2"]);
}

#[test]
fn viewings_and_bare_catalogues_need_no_ratings() {
    let (data, _) = read(&[("log.csv", "viewer,film,device\nann,Up,tv\nann,Up,phone\nbo,Heat,tv\n")]);
    assert!(!data.scale.is_graded() && data.ratings.iter().map(|rating| rating.stars).eq([5.0, 5.0]));
    let (data, _) = read(&[("shelf.csv", "title,year,views\nUp,2009,3\nHeat,1995,80\n")]);
    assert!(data.ratings.is_empty() && data.films.iter().map(|film| &film.id).eq(["Heat (1995)", "Up (2009)"]));
}

#[test]
fn a_repeated_rating_keeps_the_latest() {
    let dated = "user,title,rating,date\na,Up,5,2024-03-01\nb,Up,1,\na,Up,2,2023-03-01\nb,Up,3,\n";
    let (data, report) = read(&[("r.csv", dated)]);
    assert_eq!(ratings(&data), ["a Up 5", "b Up 3"]);
    assert_says(report, "Repeated ratings dropped for the latest: 2");
}

#[test]
fn a_counter_orders_repeats_but_is_no_date() {
    let (data, _) = read(&[("r.csv", "user,title,rating,time\na,Up,5,2\na,Up,2,1\n")]);
    assert_eq!((ratings(&data), data.is_timed()), (vec!["a Up 5".into()], false));
}

#[test]
fn dates_that_read_two_ways_are_not_guessed() {
    let unclear = "user,title,rating,date\na,Up,5,01/02/2024\na,Up,2,02/01/2024\nb,Up,1,\n";
    assert_says(refusal(&[("r.csv", unclear)]), "\"01/02/2024\" on line 2 can be read two ways");
    let options = ReadOptions { date_order: Some(DateOrder::MonthFirst), ..ReadOptions::default() };
    assert_eq!(ratings(&read_with(&[("r.csv", unclear)], &options).unwrap().0)[0], "a Up 2");
    assert_eq!(ratings(&read(&[("r.csv", format!("{unclear}c,Up,3,31/01/2024\n"))]).0)[0], "a Up 5");
}

/// Longer than the pieces that a file is read in.
fn long_file(row: impl Fn(usize) -> String) -> String {
    "userId,movieId,rating,review\n".to_owned() + &(0..60_000).map(row).collect::<String>()
}

#[test]
fn skipped_rows_are_counted_by_cause_with_their_lines() {
    let file = long_file(|row| match row {
        50_000 => "1,1,good,\"x\nx\"\n".into(),
        55_000 => "1,1,45,\"x\nx\"\n".into(),
        _ => format!("{},{},{},\"two\nlines, quoted\"\n", row / 100, row % 100, 1 + row % 5),
    });
    let (data, report) = read(&[("ratings.csv", file)]);
    assert_eq!(data.ratings.len(), 59_998);
    assert_says(&report, "the rating is not a number: 1 (ratings.csv:100002)");
    assert_says(&report, "Ratings outside 0 to 5 dropped: 1 (ratings.csv:110002)");
}

#[test]
fn a_misread_file_stops_the_run() {
    let decimal_commas = "user,movie,rating\n".to_owned() + &"1,2,3,5\n".repeat(9);
    assert_says(refusal(&[("r.csv", decimal_commas)]), "more cells than the header has columns: 9 (r.csv:2, ");
    let files = [("movies.csv", "movieId,title\n1,Up\n"), ("ratings.csv", "userId,movieId,rating\n1,862,4\n")];
    assert_says(refusal(&files), "do the files use the same ids?");
    assert_says(refusal(&[("ratings.csv", "u\0s\0e\0r\0")]), "save it as .xlsx or \"CSV UTF-8\"");
    assert_says(refusal(&[("a/r.csv", "user,title\n1,Up\n"), ("b/r.csv", "user,title\n1,Up\n")]), "several data sets");
}

#[test]
fn other_ratings_beside_the_main_file_are_left_out() {
    let (data, report) =
        read(&[("ratings.csv", "user,title,rating\na,Up,4\n"), ("test.csv", "user,title,rating\nb,Up,1\n")]);
    assert_eq!((ratings(&data), report.unused), (vec!["a Up 4".into()], vec!["test.csv".into()]));
}

#[test]
fn the_order_of_films_does_not_show_who_rated_them() {
    let titles = |sheet| read(&[("r.csv", sheet)]).0.films.into_iter().map(|film| film.title).collect::<Vec<_>>();
    assert_eq!(titles("user,title\na,Dd\na,Aa\nb,Cc\nb,Bb\n"), titles("user,title\na,Bb\na,Dd\nb,Aa\nb,Cc\n"));
}

#[test]
fn input_past_a_limit_is_refused_unread() {
    let folder = folder(&[("ratings.csv", long_file(|_| "1,1,1,\n".repeat(3)))]);
    let file = fs::File::options().write(true).open(folder.path().join("ratings.csv")).unwrap();
    for (size, cause) in
        [(2_000_000_000, "the limit is 120,000,000 ratings"), (limits::RATINGS_FILE_BYTES + 1, "the limit is 4,000 MB")]
    {
        file.set_len(size).unwrap();
        assert_says(format!("{:#}", read_paths(&[folder.path()]).unwrap_err()), cause);
    }
}

#[test]
fn thumbs_and_written_ratings_are_ratings() {
    for (high, low) in [("👍", "👎"), ("yes", "No"), ("up", "down"), ("★★★★★", "★"), ("10/10", "1/10")]
    {
        let (data, _) = read(&[("r.csv", format!("user,title,rating\nann,Heat,{high}\nann,Up,{low}\n"))]);
        let stars =
            |title: &str| data.ratings.iter().find(|it| data.films[it.film as usize].title == title).unwrap().stars;
        assert!(stars("Heat") == 5.0 && stars("Up") <= 1.0, "{high}: {:?}", data.ratings);
    }
}

#[test]
fn ratings_in_a_shape_that_is_not_read_are_refused_and_not_taken_for_likes() {
    for cells in [["like", "dislike"], ["", "2"]] {
        let sheet = format!("user,title,opinion\nann,Heat,{}\nann,Up,{}\n", cells[0], cells[1]);
        assert_says(refusal(&[("r.csv", sheet)]), "--rating-column \"opinion\"");
    }
    assert_says(refusal(&[("wide.csv", "Name,Heat,Up,Salt\nAnn,5,,3\nBo,1,2,4\n")]), "seems to hold ratings");
}

#[test]
fn times_are_never_ratings() {
    for row in ["1\t7\t1500000000", "1,7,2017-07-14"] {
        let (data, _) = read(&[("ratings.csv", row)]);
        assert!(!data.scale.is_graded() && data.is_timed(), "{row}");
    }
    assert_eq!(ratings(&read(&[("ratings.csv", "1,7,1500000000,4\n1,8,1500000001,2\n")]).0), ["1 7 4", "1 8 2"]);
    assert_says(refusal(&[("r.csv", "user,item,rating\n1,7,1500000000\n")]), "holds times");
}

#[test]
fn recbole_and_utf_16_need_no_flags() {
    let inter = "user_id:token\titem_id:token\trating:float\n1\t7\t4\n1\t8\t2\n";
    assert_eq!(ratings(&read(&[("club.inter", inter)]).0), ["1 7 4", "1 8 2"]);
    let wide: Vec<u8> = format!("\u{feff}{inter}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(ratings(&read(&[("club.txt", wide)]).0), ["1 7 4", "1 8 2"]);
}

#[test]
fn a_backup_is_listed_and_not_read() {
    let [new, old] = ["user,title,rating\na,Up,4\n", "user,title,rating\nb,Up,1\n"];
    for (name, backup) in
        [("ratings.csv", "ratings.old.csv"), ("club.csv", "Copy of club.csv"), ("club.csv", "club_backup_2025.csv")]
    {
        let (data, report) = read(&[(name, new), (backup, old)]);
        assert_eq!((ratings(&data), report.unused), (vec!["a Up 4".into()], vec![backup.into()]));
    }
}

#[test]
fn an_undated_row_joins_a_film_only_if_it_has_no_namesake() {
    let rows = ["a,Tide,,3", "b,Tide,1986,1", "b,Tide,2015,5", "a,Salt,,4", "b,Salt,2010,2"];
    for rows in [rows.to_vec(), rows.into_iter().rev().collect()] {
        let (data, report) = read(&[("r.csv", format!("user,title,year,rating\n{}", rows.join("\n")))]);
        assert!(data.films.iter().map(|film| &film.id).eq(["Salt (2010)", "Tide (1986)", "Tide (2015)"]));
        assert_eq!(data.ratings.iter().filter(|rating| rating.film == 0).count(), 2);
        assert_says(report, "a title that fits several films: 1");
    }
}

#[test]
fn a_number_among_titles_or_tmdbs_ids_is_not_the_lists_own_id() {
    let films = ("movies.csv", "movieId,title,tmdbId\n300,Salt,5\n5,300,9\n9,Up,300\n");
    assert_eq!(
        ratings(&read(&[films, ("r.csv", "user,film,rating\na,300,4\na,Up,2\na,Salt,1\n")]).0),
        ["a Salt 1", "a 300 4", "a Up 2"]
    );
    assert_eq!(ratings(&read(&[films, ("r.csv", "user,tmdbId,rating\na,5,4\na,300,2\n")]).0), ["a Salt 4", "a Up 2"]);
}

#[test]
fn long_cells_are_cut_and_steering_codes_dropped() {
    let keywords: Vec<_> = (0..5000).map(|keyword| format!("k{keyword}")).collect();
    let aliases: String = (0..5000).map(|alias| format!(" (a{alias})")).collect();
    let list = format!("title,genres,keywords\nUp{aliases} (2009),Dra\u{1b}ma\u{202e},{}\n", keywords.join("|"));
    let (data, report) = read(&[("films.csv", list)]);
    let film = &data.films[0];
    assert_eq!(
        (film.keywords.len(), film.year, &film.genres[..]),
        (limits::NAMES_IN_A_CELL, Some(2009), &["Drama".to_owned()][..])
    );
    assert!(film.title.len() + film.aliases.concat().len() <= limits::TITLE_LETTERS);
    assert_says(report, "cut, as a title or a list is longer than its limit: 1 (films.csv:2)");
}
