//! MovieLens, TMDB, Kaggle and Netflix.

use std::io::{Cursor, Write};

use matinee_train::dataset::Tag;

use super::*;

const MOVIES: (&str, &str) = (
    "movies.csv",
    "movieId,title,genres\n1,\"Boat, The (Bateau, Le) (1999)\",Drama|IMAX\n2,Kite (2004),(no genres listed)\n",
);
const RATINGS: (&str, &str) =
    ("ratings.csv", "userId,movieId,rating,timestamp\n7,2,3.5,1000000000\n7,1,5.0,1000000001\n");
/// Film 1 is TMDB's 2 and the other way round, so a join on `movieId` shows.
const LINKS: (&str, &str) = ("links.csv", "movieId,imdbId,tmdbId\n1,0000011,2\n2,0000022,1\n");
const EXPECTED: [&str; 2] = ["7 The Boat 5", "7 Kite 3.5"];

#[test]
fn movielens_with_tags_and_metadata() {
    let tags = "userId,movieId,tag,timestamp\n7,1,Sea,1\n7,1,sea,2\n8,1,sea.,3\n8,1,slow,4\n";
    let metadata = "movieId,overview,cast,vote_average,vote_count,services,services_date\n\
        1,\"Two, afloat.\",Ida Moss|Al Reed,7.5,40,GB:Reel,2026-03-01\n";
    let (data, _) = read(&[MOVIES, RATINGS, LINKS, ("tags.csv", tags), ("metadata.csv", metadata)]);
    assert_eq!(ratings(&data), EXPECTED);
    let boat = &data.films[0];
    assert_eq!((boat.year, boat.imdb, boat.tmdb), (Some(1999), Some(11), Some(2)));
    assert_eq!(
        [boat.aliases.join("|"), boat.genres.join("|"), boat.cast.join("|")],
        ["Le Bateau", "Drama", "Ida Moss|Al Reed"]
    );
    assert_eq!(boat.tags, [Tag { text: "sea".into(), users: 2 }, Tag { text: "slow".into(), users: 1 }]);
    assert_eq!((boat.overview.as_str(), boat.restricted_prose.as_str()), ("Two, afloat.", ""));
    assert_eq!((boat.services[0].region.as_str(), data.services_date.as_deref()), ("GB", Some("2026-03-01")));
    assert!(data.source.credit.contains("TMDB") && data.source.credit.contains("JustWatch"));
}

#[test]
fn a_zip_reads_as_its_folder_does() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [MOVIES, RATINGS, ("genome-scores.csv", "movieId,tagId,relevance\n1,1,0.5\n")] {
        zip.start_file(format!("edition/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    let folder = folder(&[("download", zip.finish().unwrap().into_inner())]);
    let (data, report) = read_paths(&[folder.path().join("download")]).unwrap();
    assert_eq!(
        (ratings(&data), report.unused),
        (EXPECTED.map(String::from).to_vec(), vec!["genome-scores.csv".into()])
    );
}

#[test]
fn the_older_editions_have_no_headers() {
    let (data, _) = read(&[
        ("movies.dat", &b"1::Caf\xe9: Part 2 (1999)::Children's|Sci-Fi\n"[..]),
        ("ratings.dat", b"7::1::3.5::1000000000\n8::1::5::1000000000\n"),
        ("tags.dat", b"7::1::note: odd::1000000000\n"),
    ]);
    assert_eq!(ratings(&data), ["7 Café: Part 2 3.5", "8 Café: Part 2 5"]);
    assert_eq!(
        (data.films[0].genres.join("|"), data.films[0].tags[0].text.as_str()),
        ("Children|Sci-Fi".into(), "note: odd")
    );

    let item = "1|Kite (2004)|01-Jan-2004||link|0|1|0|0|0|0|0|0|0|0|0|0|0|0|0|0|0|0|1\n";
    let (data, _) =
        read(&[("u.item", item), ("u.data", "7\t1\t4\t1000000000\n"), ("u1.base", "9\t1\t2\t1000000000\n")]);
    assert_eq!((ratings(&data), data.films[0].genres.join("|")), (vec!["7 Kite 4".into()], "Action|Western".into()));
    assert!(data.source.forbids_redistribution);
}

#[test]
fn the_readme_gives_name_and_terms() {
    for (may, forbids) in [("may redistribute", false), ("may\n  not redistribute", true)] {
        let readme =
            format!("This dataset (ml-9m) is by GroupLens. The user may not state or imply. The user {may} it.");
        let source = read(&[MOVIES, RATINGS, ("README.txt", &readme)]).0.source;
        assert_eq!((source.name.as_str(), source.forbids_redistribution), ("MovieLens 9m", forbids));
    }
}

const TMDB_5000: (&str, &str) = (
    "tmdb_5000_movies.csv",
    "id,keywords,original_title,overview,production_companies,title\n2,\"[{\"\"name\"\": \"\"sea\"\"}]\",Bateau,Afloat.,[],Ship\n",
);

#[test]
fn tmdb_rows_join_through_links_only() {
    let credits =
        "movie_id,title,cast,crew\n2,Ship,[],\"[{'job': 'Director', 'name': 'Zoë'}, {'job': 'Grip', 'name': 'Al'}]\"\n";
    let (data, _) = read(&[MOVIES, RATINGS, LINKS, TMDB_5000, ("tmdb_5000_credits.csv", credits)]);
    let [boat, kite] = &data.films[..] else { panic!("two films") };
    assert_eq!(
        [&boat.title, &boat.restricted_prose, &boat.keywords[0], &boat.directors.join("|")],
        ["The Boat", "Afloat.", "sea", "Zoë"]
    );
    assert!(boat.overview.is_empty() && boat.aliases.contains(&"Ship".into()) && kite.restricted_prose.is_empty());
    assert_says(refusal(&[MOVIES, RATINGS, TMDB_5000]), "add links.csv");
    assert_eq!(read(&[TMDB_5000]).0.films[0].id, "2");
}

#[test]
fn kaggle_is_mended_and_filled() {
    let metadata = "adult,belongs_to_collection,id,imdb_id,original_title,overview,popularity,production_companies,\
        production_countries,release_date,title,vote_average,vote_count\n\
        False,\"{'name': 'Boats'}\",2,tt0000011,Le Bateau,Two sisters\n and a boat.,1.5,[],[],1999-05-01,The Boat,7.0,30\n\
        False,,1,tt0000022,Kite,Aloft.,1.0,[],[],2004-01-01,Kite,,\n\
        False,,1,tt0000022,Kite,Again.,1.0,[],[],2004-01-01,Kite,,\n";
    // As in the real file, the tail of the broken record has its date where the id belongs.
    let metadata = metadata
        .replace("belongs_to_collection,id", "belongs_to_collection,budget,genres,id")
        .replace("}\",2", "}\",0,[],2")
        .replace("False,,1", "False,,0,[],1");
    let files =
        [("movies_metadata.csv", metadata.as_str()), ("links_small.csv", LINKS.1), ("ratings_small.csv", RATINGS.1)];
    let (data, report) = read(&files);
    assert_eq!(ratings(&data), EXPECTED);
    let [boat, kite] = &data.films[..] else { panic!("two films") };
    assert_eq!([&boat.overview, &boat.collection, &boat.aliases[0]], ["Two sisters and a boat.", "Boats", "Le Bateau"]);
    assert_eq!((boat.year, kite.tmdb_votes.map(|votes| votes.count)), (Some(1999), Some(30)));
    assert_says(&report, "duplicate id: 1 (movies_metadata.csv:5)");
    assert_says(&report, "filled with the median: 1");
    let (data, report) = read_with(&files, &ReadOptions { min_rating: Some(4.0), ..ReadOptions::default() }).unwrap();
    assert_eq!(ratings(&data), EXPECTED[..1]);
    assert_says(report, "Ratings below 4 dropped: 1");
}

#[test]
fn netflix_comes_in_many_files_or_few() {
    let titles = ("movie_titles.csv", &b"1,1999,Up, Up and Away\n2,NULL,Caf\xe9\n"[..]);
    let (one, two) = (&b"1:\n7,5,2005-09-06\n"[..], &b"2:\n7,2,2004-01-01\n"[..]);
    let both = [one, two].concat();
    for files in [
        vec![titles, ("training_set/mv_0000001.txt", one), ("training_set/mv_0000002.txt", two)],
        vec![titles, ("combined_data_1.txt", &both), ("probe.txt", b"1:\n7\n")],
    ] {
        let (data, _) = read(&files);
        assert_eq!(ratings(&data), ["7 Up, Up and Away 5", "7 Café 2"]);
        assert_eq!((data.ratings[0].time, data.films[1].year), (1_125_964_800, None));
        assert!(data.source.forbids_redistribution);
    }
}

#[test]
fn a_test_file_keeps_unseen_users_and_films() {
    let (mut data, _) = read(&[MOVIES, RATINGS]);
    let folder = folder(&[("u1.test", "9\t1\t2\t1000000000\n7\t55\t4\t1000000000\n")]);
    let (test, _) = datasets::read_test(&folder.path().join("u1.test"), &mut data, &ReadOptions::default()).unwrap();
    assert_eq!(test.iter().map(|it| (it.user, it.film, it.stars)).collect::<Vec<_>>(), [(1, 0, 2.0), (0, 2, 4.0)]);
    assert_eq!(data.films[2].id, "55");
}
