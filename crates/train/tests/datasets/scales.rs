//! Each file's scale, and ratings that state their own.

use super::*;

fn stars(data: &Dataset, title: &str) -> Vec<f32> {
    let of_film = data.ratings.iter().filter(|rating| data.films[rating.film as usize].title == title);
    of_film.map(|rating| (rating.stars * 100.0).round() / 100.0).collect()
}

/// Twenty ratings of four films, from the given marks.
fn sheet(member: &str, marks: [&str; 4]) -> String {
    let row = |place: usize| {
        format!("{member}{},{},{}\n", place / 4, ["Up", "Tide", "Salt", "Echo"][place % 4], marks[place % 4])
    };
    "member,title,rating\n".to_owned() + &(0..20).map(row).collect::<String>()
}

#[test]
fn a_stated_top_mark_is_honoured() {
    let (data, _) = read(&[("r.csv", sheet("m", ["5/5", "6/10", "90%", "👎"]))]);
    assert_eq!(["Up", "Tide", "Salt", "Echo"].map(|title| stars(&data, title)[0]), [5.0, 3.0, 4.5, 0.5]);
    let (data, _) = read(&[("r.csv", sheet("m", ["5", "4", "2", "1"]).replace("rating", "rating (out of 10)"))]);
    assert_eq!((stars(&data, "Up")[0], data.scale.max), (2.5, 10.0));
}

#[test]
fn each_file_has_its_own_scale() {
    let (data, report) =
        read(&[("a.csv", sheet("a", ["4", "5", "2", "1"])), ("b.csv", sheet("b", ["8", "6", "9", "3"]))]);
    assert_eq!(stars(&data, "Up"), [4.0; 10]);
    assert_says(report, "a.csv: ratings out of 5.\nb.csv: ratings out of 10.");
}

#[test]
fn a_slip_or_a_lone_zero_does_not_move_the_scale() {
    let clean = sheet("m", ["4", "5", "2", "1"]);
    for row in ["m0,Ember,8", "m0,Ember,0", "m9,Up,0", "m9,Up,0.5", "m0,Ember,9/10"] {
        let (data, _) = read(&[("r.csv", format!("{clean}{row}\n"))]);
        assert_eq!((data.scale.min, data.scale.max, stars(&data, "Tide")[0]), (1.0, 5.0, 5.0), "{row}");
    }
}

#[test]
fn one_member_on_another_scale_stops_the_run() {
    let others =
        sheet("a", ["4", "5", "2", "1"]) + sheet("b", ["4", "5", "2", "1"]).trim_start_matches("member,title,rating\n");
    assert_says(
        refusal(&[("r.csv", others + "z,Up,9\nz,Tide,8\nz,Salt,7\nz,Echo,6\n")]),
        "most ratings look like marks out of 5",
    );
}

#[test]
fn many_zeros_are_empty_cells() {
    let (data, report) = read(&[("r.csv", sheet("m", ["0", "7", "0", "9"]))]);
    assert_eq!(data.ratings.len(), 10);
    assert_says(report, "A 0 was read as no rating");
}

#[test]
fn a_test_file_must_be_new_and_on_the_same_scale() {
    let refusal = |training: String, test: String| {
        let folder = folder(&[("training.csv", training), ("test.csv", test)]);
        let (mut data, _) = read_paths(&[folder.path().join("training.csv")]).unwrap();
        datasets::read_test(&folder.path().join("test.csv"), &mut data, &ReadOptions::default())
            .err()
            .map(|error| error.to_string())
    };
    let [fives, tens] = [["4", "5", "2", "1"], ["8", "10", "7", "3"]];
    assert_eq!(refusal(sheet("a", tens), sheet("b", tens)), None);
    assert_says(refusal(sheet("a", tens), sheet("b", tens) + "a1,Up,8\n").unwrap(), "1 of the 21 ratings");
    assert_says(
        refusal(sheet("a", fives), sheet("b", tens)).unwrap(),
        "another scale than the training data's, 1 to 5",
    );
    assert_says(refusal(sheet("a", tens), sheet("b", fives)).unwrap(), "none of its 20 ratings is above 5");
}
