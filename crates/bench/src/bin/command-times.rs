//! Times each command, start-up included, on an input of the usual size and on one ten times as large.
//!
//! Usage: command-times MATINEE PACK...

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

const RUNS: usize = 7;
const GROWTH: usize = 10;
const USUAL_RATINGS: usize = 800;
const USUAL_MEMBERS: usize = 20;
const CLUB_FILMS: usize = 150;
const USUAL_LENGTH: usize = 100;
const REQUEST: &str = "funny 90s heist but not violent";
const MORE_WORDS: &str = "about a small town where old friends plan one last job while a detective returns from the war \
    with a secret and a family road trip goes wrong in the desert after a wedding that nobody wanted because the \
    sisters fell out over money and music during a long hot summer by the sea";

#[derive(Deserialize)]
struct Film {
    #[serde(rename = "movieId")]
    id: serde_json::Value,
    title: String,
    year: Option<u16>,
}

type Sheet = Vec<Vec<String>>;

fn sheet(header: Vec<String>, films: &[Film], row: impl Fn(usize, &Film) -> Vec<String>) -> Sheet {
    [header].into_iter().chain(films.iter().enumerate().map(|(place, film)| row(place, film))).collect()
}

fn write_csv(path: &Path, sheet: &Sheet) -> Result<()> {
    let mut writer = csv::Writer::from_path(path)?;
    Ok(sheet.iter().try_for_each(|row| writer.write_record(row))?)
}

fn write_inputs(folder: &Path, films: &[Film], growth: usize) -> Result<()> {
    let rated = films.get(..USUAL_RATINGS * growth).context("the pack has too few rated films")?;
    let names = |names: &[&str]| Vec::from_iter(names.iter().map(|&name| name.to_owned()));
    let stars = |place: usize| (2 + place % 4).to_string();
    let named = |film: &Film| vec![film.title.clone(), film.year.map(|year| year.to_string()).unwrap_or_default()];

    let id = |film: &Film| film.id.as_str().map_or_else(|| film.id.to_string(), str::to_owned);
    let by_id = sheet(names(&["userId", "movieId", "rating"]), rated, |at, film| vec!["1".into(), id(film), stars(at)]);
    write_csv(&folder.join("ratings.csv"), &by_id)?;

    let by_title =
        sheet(names(&["title", "year", "rating"]), rated, |at, film| [named(film), vec![stars(at)]].concat());
    write_csv(&folder.join("export.csv"), &by_title)?;
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, by_title)?;
    workbook.save(folder.join("export.xlsx"))?;

    let members = 0..USUAL_MEMBERS * growth;
    let header =
        [names(&["title", "year"]), members.clone().map(|member| format!("Member {member}")).collect()].concat();
    let marks = |at: usize| {
        members.clone().map(move |it| if (it + at).is_multiple_of(3) { String::new() } else { stars(it * at + at) })
    };
    let club = sheet(header, &films[..CLUB_FILMS], |at, film| [named(film), marks(at).collect()].concat());
    write_csv(&folder.join("club.csv"), &club)
}

fn run(matinee: &Path, pack: &Path, folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new(matinee).current_dir(folder).args(arguments).arg("--pack").arg(pack).output()?;
    ensure!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

/// Each command's name, and its best time in milliseconds.
fn times(matinee: &Path, pack: &Path, growth: usize) -> Result<Vec<(&'static str, u128)>> {
    let scratch = tempfile::tempdir()?;
    let run = |arguments: &[&str]| run(matinee, pack, scratch.path(), arguments);
    let chart = run(&["chart", "--percentile", "0", "-n", &(USUAL_RATINGS * GROWTH).to_string(), "--format", "json"])?;
    write_inputs(scratch.path(), &serde_json::from_slice::<Vec<Film>>(&chart)?, growth)?;

    let length = &(USUAL_LENGTH * growth).to_string();
    let request = &if growth == 1 { REQUEST.to_owned() } else { format!("{REQUEST} {MORE_WORDS}") };
    let commands: [(&str, &[&str]); 10] = [
        ("`chart`", &["chart", "-n", length]),
        ("`search`, a title", &["search", "godfather", "-n", length]),
        ("`search`, a request", &["search", request]),
        ("`similar`", &["similar", "Alien", "-n", length]),
        ("`recommend --like`", &["recommend", "--like", "Alien", "-n", length]),
        ("`recommend --ratings`", &["recommend", "--ratings", "ratings.csv"]),
        ("`recommend --together`", &["recommend", "--ratings", "club.csv", "--together"]),
        ("`predict`", &["predict", "--ratings", "ratings.csv", "--pairs", "pairs.csv"]),
        ("`import`, CSV", &["import", "export.csv"]),
        ("`import`, a workbook", &["import", "export.xlsx"]),
    ];
    let ratings = std::fs::read_to_string(scratch.path().join("ratings.csv"))?;
    let pairs = Vec::from_iter(ratings.lines().take(USUAL_LENGTH + 1)).join("\n");
    std::fs::write(scratch.path().join("pairs.csv"), pairs)?;
    let best = |arguments: &[&str]| {
        (0..RUNS).try_fold(u128::MAX, |best, _| {
            let start = Instant::now();
            run(arguments).map(|_| best.min(start.elapsed().as_millis()))
        })
    };
    commands.into_iter().map(|(name, arguments)| Ok((name, best(arguments)?))).collect()
}

fn main() -> Result<()> {
    let paths = std::env::args_os().skip(1).map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    let (matinee, packs) = paths.split_first().context("give the command's path, and the packs'")?;
    for pack in packs {
        println!(
            "\n{}, best of {RUNS}\n\n| Milliseconds | Usual | {GROWTH} times the input |\n|---|--:|--:|",
            pack.display()
        );
        for ((name, usual), (_, large)) in times(matinee, pack, 1)?.into_iter().zip(times(matinee, pack, GROWTH)?) {
            println!("| {name} | {usual} | {large} |");
        }
    }
    Ok(())
}
