use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use matinee_download::enrich::{self, Film, Options};
use matinee_download::{tmdb, wikidata};
use matinee_engine::words::grouped;
use matinee_import::Wanted;
use matinee_train::dataset::FilmRecord;
use matinee_train::datasets::{self, JUSTWATCH_CREDIT, TMDB_CREDIT, WIKIDATA_CREDIT, WIKIPEDIA_CREDIT};

use crate::data_args::{DataArgs, ReadArgs};
use crate::lookup_args::LookupArgs;
use crate::messages::say;
use crate::progress::Steps;

pub const METADATA_FILE: &str = "metadata.csv";
const DOUBTS_SHOWN: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "With TMDB_TOKEN set and no --source, it asks TMDB, and Wikidata too if there is a contact.")]
pub struct Args {
    /// The file to write [default: metadata.csv in the first DATA, or beside it]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Ask TMDB, at this address
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    #[command(flatten)]
    lookup: LookupArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let DataArgs { data, reading } = &args.data;
    let beside = || if data[0].is_dir() { data[0].join(METADATA_FILE) } else { data[0].with_file_name(METADATA_FILE) };
    let mut lookup = args.lookup.clone();
    lookup.tmdb_server = args.server.clone().unwrap_or(lookup.tmdb_server);
    let has_token = std::env::var(tmdb::TOKEN_VARIABLE).is_ok_and(|token| !token.trim().is_empty());
    let options = lookup.options(args.out.clone().unwrap_or_else(beside), has_token || args.server.is_some())?;
    enrich(data, reading, &options)?;
    if options.out.parent().is_none_or(|folder| !data.iter().any(|path| path == folder)) {
        say!("Give train this file after the data: {}", options.out.display());
    }
    Ok(())
}

pub fn enrich(data: &[PathBuf], reading: &ReadArgs, options: &Options) -> Result<()> {
    let films: Vec<Film> = datasets::read_own_films(data, &reading.options())?.into_iter().map(film).collect();
    ensure!(!films.is_empty(), "{} has no films", data[0].display());
    let steps = Steps::start();
    let summary = enrich::enrich(&films, options, &|step, done, total| steps.show(step, done, total))?;
    drop(steps);
    if let Some(summary) = &summary.wikidata {
        report_wikidata(summary, &options.out)?;
    }
    summary.tmdb.iter().for_each(report_tmdb);
    say!("Wrote {}: {} films.", options.out.display(), grouped(summary.films));
    Ok(())
}

fn film(FilmRecord { id, title, aliases, year, imdb, tmdb, .. }: FilmRecord) -> Film {
    let original_title = aliases.into_iter().next().unwrap_or_default();
    Film { id, known: Wanted { imdb, tmdb, title, original_title, year } }
}

fn report_wikidata(summary: &wikidata::Summary, out: &Path) -> Result<()> {
    let counts = [summary.matched, summary.missing, summary.doubtful.len(), summary.added];
    let [matched, missing, doubtful, added] = counts.map(grouped);
    say!("Wikidata: {matched} films matched, {missing} not found, {doubtful} doubtful, {added} notable ones added.");
    let list = out.with_added_extension("doubtful");
    fs::write(&list, summary.doubtful.iter().map(|line| format!("{line}\n")).collect::<String>())?;
    if !summary.doubtful.is_empty() {
        say!("These were left alone; a year or an imdbId settles each. {} lists them all.", list.display());
        summary.doubtful.iter().take(DOUBTS_SHOWN).for_each(|line| say!("  {line}"));
    }
    say!("{WIKIDATA_CREDIT} {WIKIPEDIA_CREDIT}");
    Ok(())
}

fn report_tmdb(summary: &tmdb::Summary) {
    let [looked_up, reused, gone] = [summary.looked_up, summary.reused, summary.gone].map(grouped);
    say!("TMDB: {looked_up} films looked up, {reused} known already, {gone} gone from TMDB.");
    if summary.rejected > 0 {
        say!("{} answers were rejected, as their IMDb id is not the film's.", grouped(summary.rejected));
    }
    if summary.failed > 0 {
        say!("{} films could not be looked up; run this again to retry them.", grouped(summary.failed));
    }
    say!("{TMDB_CREDIT} {JUSTWATCH_CREDIT}");
}
