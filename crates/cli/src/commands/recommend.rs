use std::path::PathBuf;

use anyhow::{Result, ensure};
use matinee_engine::lists::{DEFAULT_OBSCURITY, Mood, Reasons};
use matinee_engine::scale::{LOWEST_STARS, TOP_STARS};
use matinee_engine::words::printable;
use matinee_engine::{Engine, Film, ListOptions, Scored, Taste};
use rayon::prelude::*;
use serde_json::Value;

use crate::args::{ListArgs, ModelArgs, PackArgs, between};
use crate::club::print_screenings;
use crate::data_args::ColumnArgs;
use crate::output::{Format, LIST_COLUMNS, list_rows, number};
use crate::titles::resolve_titles;
use crate::visitors::{LONE_VISITOR, Visitor, read_club, read_visitors};

const EXPLANATION_COLUMNS: [&str; 4] = ["stars", "low", "high", "because"];
/// Of the people and keywords that a film shares with the visitor's.
const SHARED_NAMED: usize = 3;
/// So that a file of many visitors does not hold every list in memory.
const VISITORS_PER_BATCH: usize = 256;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("taste").args(["like", "ratings"]).required(true))]
pub struct Args {
    #[command(flatten)]
    pack: PackArgs,
    /// Favourite films. A title may end in a year: "Heat (1995)"
    #[arg(long, value_name = "TITLE", num_args = 1..)]
    like: Vec<String>,
    /// Films to count as rated half a star
    #[arg(long, value_name = "TITLE", num_args = 1.., conflicts_with = "ratings")]
    dislike: Vec<String>,
    /// Any export that the app imports, or many visitors' ratings in any table that `train` reads
    #[arg(long, value_name = "FILE")]
    ratings: Option<PathBuf>,
    /// One list for the club whose sheet --ratings names: what to screen next, and who will love it
    #[arg(long, conflicts_with_all = ["like", "model", "plain", "obscurity", "explain", "tonight"])]
    together: bool,
    /// The members who are there [default: all]
    #[arg(long, value_name = "NAME", num_args = 1.., requires = "together")]
    present: Vec<String>,
    /// Genres and moods that lead the list
    #[arg(long, value_name = "MOOD", value_delimiter = ',')]
    tonight: Vec<String>,
    #[command(flatten)]
    model: ModelArgs,
    /// Give the ranking before variety and novelty
    #[arg(long)]
    plain: bool,
    /// From 0, familiar, to 1, obscure
    #[arg(long, value_name = "0..1", default_value_t = DEFAULT_OBSCURITY, value_parser = between(0.0, 1.0), conflicts_with = "plain")]
    obscurity: f32,
    /// Add reasons and predicted stars. A table for one visitor has them anyway
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    columns: ColumnArgs,
}

fn named_visitor(engine: &Engine, args: &Args) -> Result<Visitor> {
    let films = resolve_titles(&engine.catalogue, &[&args.like[..], &args.dislike].concat())?;
    let stars = std::iter::repeat_n(TOP_STARS, args.like.len()).chain(std::iter::repeat(LOWEST_STARS));
    Ok(Visitor { id: LONE_VISITOR.into(), taste: Taste::new(films.into_iter().zip(stars)) })
}

fn mood(engine: &Engine, names: &[String]) -> Result<Mood> {
    let mut mood = Mood::default();
    for name in names {
        let known = engine.catalogue.genre_names().iter().map(String::as_str).chain(engine.facts.moods.names.iter());
        let known = || printable(&known.collect::<Vec<_>>().join(", ")).into_owned();
        ensure!(mood.add(engine, name), "this pack has no genre or mood {name:?}; it has: {}", known());
    }
    Ok(mood)
}

fn sentence(Engine { catalogue, facts, .. }: &Engine, reasons: &Reasons) -> String {
    let films: Vec<&str> = reasons.because.iter().map(|&film| catalogue.title(film)).collect();
    let people = reasons.directors.iter().chain(&reasons.cast).map(|&person| facts.people.get(person as usize));
    let keywords = reasons.keywords.iter().map(|&keyword| facts.keyword_names.get(keyword as usize));
    let shared: Vec<&str> = people.chain(keywords).take(SHARED_NAMED).collect();
    if shared.is_empty() { films.join("; ") } else { format!("{} ({})", films.join("; "), shared.join(", ")) }
}

fn explanations(engine: &Engine, taste: &Taste, options: &ListOptions, films: &[Film]) -> Vec<Vec<Value>> {
    let explain = |reasons: &Reasons| {
        let stars = reasons.prediction.map_or([const { Value::Null }; 3], |it| [it.stars, it.low, it.high].map(number));
        stars.into_iter().chain([sentence(engine, reasons).into()]).collect()
    };
    engine.reasons(taste, options, films).iter().map(explain).collect()
}

pub fn run(args: &Args) -> Result<()> {
    let engine = args.model.open(&args.pack)?;
    let visitors = match &args.ratings {
        Some(path) if args.together => {
            return print_screenings(
                &engine,
                &read_club(path, &args.columns.options(), &engine)?,
                &args.present,
                &args.list,
            );
        }
        Some(path) => read_visitors(path, &args.columns.options(), &engine)?,
        None => vec![named_visitor(&engine, args)?],
    };
    let (model, filter) = (args.model.model(&engine)?, args.list.filter(&engine)?);
    let options = ListOptions { model, filter, count: args.list.count, obscurity: args.obscurity };
    let mood = mood(&engine, &args.tonight)?;
    let explains = args.explain || (args.list.output.format == Format::Table && visitors.len() == 1 && !args.plain);

    let rows = |Visitor { id, taste }: &Visitor| {
        let list = mood.lead(&engine, taste, options.count, &|taste, count| {
            if args.plain {
                engine.rank(model, taste, &options.filter, count)
            } else {
                engine.recommend(taste, &ListOptions { count, ..options.clone() })
            }
        });
        let films = Scored::films(&list);
        let mut extras =
            if explains { explanations(&engine, &mood.tilted(taste), &options, &films) } else { Vec::new() }
                .into_iter();
        let row =
            |row| [vec![id.as_str().into()], row, extras.next().unwrap_or_default()].into_iter().flatten().collect();
        list_rows(&engine.catalogue, &list).map(row).collect::<Vec<Vec<Value>>>()
    };
    let batches =
        visitors.chunks(VISITORS_PER_BATCH).flat_map(|batch| batch.par_iter().flat_map_iter(rows).collect::<Vec<_>>());
    let columns = [&["userId"][..], &LIST_COLUMNS, if explains { &EXPLANATION_COLUMNS } else { &[] }].concat();
    args.list.output.print(&columns, batches)
}
