//! Chooses which of the files at hand make up the data set, and the order to read them in.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use matinee_import::Service;
use matinee_import::opinions::names_ratings;
use matinee_table::{Layout, Sample, cells, columns};

use super::film_lists::{FilmColumns, List};
use super::inputs::{self, Input};
use super::rating_columns::{Format, RatingColumns};
use super::recognise::{self, Kind, not_understood, recognise};
use super::report::{Report, grouped};
use super::{ReadOptions, file_names, limits, tmdb};

/// A file is passed over when the fuller one lies beside it.
const SAMPLES: [(&str, &str); 2] = [("ratings_small.csv", "ratings.csv"), ("links_small.csv", "links.csv")];
/// In a folder, these must be understood.
const ESSENTIAL: [&str; 5] = ["ratings.csv", "ratings.tsv", "ratings.dat", "u.data", "movies.csv"];
/// A list of films may have a few figures of its own, but hardly this many that read as ratings.
const COLUMNS_OF_A_MATRIX: usize = 3;

pub struct Part {
    pub input: Input,
    pub kind: Kind,
}

impl Part {
    pub fn holds_ratings(&self) -> bool {
        matches!(self.kind, Kind::Ratings(_) | Kind::Export(_))
    }

    fn is_table_of_ratings(&self) -> bool {
        matches!(self.kind, Kind::Ratings(_))
    }

    fn list(&self) -> Option<&Layout> {
        if let Kind::Films(List::Table(layout)) = &self.kind { Some(layout) } else { None }
    }

    /// Films come before what refers to them, and the first file to give a fact wins.
    fn reading_order(&self) -> u8 {
        match &self.kind {
            Kind::Readme => 0,
            Kind::Films(List::Table(layout)) if self.input.name().eq_ignore_ascii_case("metadata.csv") => {
                if layout.header.has(columns::TITLE) { 2 } else { 3 }
            }
            Kind::Films(List::Table(layout)) if !layout.header.has(columns::TITLE) => 2,
            Kind::Films(_) => 1,
            Kind::Lookups(_) => 4,
            Kind::Tmdb(tmdb::Table::Movies, _) => 5,
            Kind::Tmdb(..) => 6,
            Kind::Ratings(_) => 7,
            Kind::Export(_) => 8,
            Kind::Tags(_) | Kind::Notes(_) => 9,
        }
    }
}

/// The files to read, in the order to read them.
pub fn parts(paths: &[impl AsRef<Path>], options: &ReadOptions, report: &mut Report) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if path.is_dir() {
            parts.extend(choose(path, inputs::contents(path)?, options, report)?);
        } else {
            parts.extend(named_file(Input::file(path)?, options, report)?);
            parts.extend(readmes_beside(path));
        }
    }
    arrange(parts, options)
}

/// The same for one file, wherever it is held.
pub fn parts_of(input: Input, options: &ReadOptions, report: &mut Report) -> Result<Vec<Part>> {
    arrange(named_file(input, options, report)?, options)
}

fn arrange(mut parts: Vec<Part>, options: &ReadOptions) -> Result<Vec<Part>> {
    if !parts.iter().any(Part::is_table_of_ratings) {
        find_ratings_in_lists(&mut parts, options)?;
    }
    parts.sort_by_key(Part::reading_order);
    for part in &parts {
        let limit = if part.holds_ratings() { limits::RATINGS_FILE_BYTES } else { limits::OTHER_FILE_BYTES };
        let (name, megabytes) = (part.input.name(), |bytes: u64| grouped(bytes.div_ceil(1_000_000) as usize));
        let size = part.input.size;
        ensure!(size <= limit, "{name} has {} MB; the limit is {} MB", megabytes(size), megabytes(limit));
    }
    Ok(parts)
}

/// Where no file has a column of users, what looks like lists of films may have a column, or a file, for each person.
fn find_ratings_in_lists(parts: &mut [Part], options: &ReadOptions) -> Result<()> {
    for part in parts.iter_mut() {
        let Some(layout) = part.list() else { continue };
        if RatingColumns::per_person(layout, &part.input.head()?, options).is_some() {
            part.kind = Kind::Ratings(Format::PerPerson(layout.clone()));
        }
    }
    let may_be_one_persons = |part: &Part| {
        part.list().is_some_and(|Layout { header, .. }| {
            let is_keyed = FilmColumns::find(header, options).id.is_some() && !header.has(columns::IMDB);
            (names_ratings(header) || Service::of(header).is_personal)
                && !is_keyed
                && !file_names::is_catalogue(part.input.name())
        })
    };
    if parts.iter().filter(|part| part.holds_ratings() || may_be_one_persons(part)).count() > 1 {
        for part in parts.iter_mut().filter(|part| may_be_one_persons(part)) {
            let is_rated = |people: &Vec<(String, matinee_import::Export)>| {
                people[0].1.rows.iter().any(|row| row.mark.stars().is_some())
            };
            if let Some(people) = recognise::export(&part.input)?.filter(is_rated) {
                part.kind = Kind::Export(people);
            }
        }
    }
    Ok(())
}

/// A table of ratings in a shape that is not read would otherwise pass for a bare list of films.
pub fn refuse_matrix(part: &Part, options: &ReadOptions) -> Result<()> {
    let Some(layout) = part.list() else { return Ok(()) };
    let (used, sample): (Vec<usize>, _) =
        (FilmColumns::find(&layout.header, options).used().collect(), Sample::new(layout, &part.input.head()?));
    let is_ratings =
        |column: &usize| !used.contains(column) && sample.mostly(*column, |cell| cells::rating(cell).is_some());
    let ratings: Vec<usize> = (0..layout.header.names().len()).filter(is_ratings).collect();
    ensure!(
        ratings.len() < COLUMNS_OF_A_MATRIX,
        "{} seems to hold ratings ({}), but not whose; give each rating a row (user, title, rating), or each person a \
         column of marks beside a column named \"title\"",
        part.input.name(),
        layout.header.quote(ratings)
    );
    Ok(())
}

/// A file named on its own must be understood.
fn named_file(input: Input, options: &ReadOptions, report: &mut Report) -> Result<Vec<Part>> {
    let tables = match input.sheets()? {
        Some(sheets) => sheets,
        None if input.is_zip()? => {
            return match recognise::personal_export(&input)? {
                Some(kind) => Ok(vec![Part { input, kind }]),
                None => choose(&input.path, inputs::contents(&input.path)?, options, report),
            };
        }
        None => vec![input],
    };
    let (mut parts, mut unknown, is_alone) = (Vec::new(), Vec::new(), tables.len() == 1);
    for input in tables {
        match recognise(&input, is_alone, options)? {
            Some(kind) => parts.push(Part { input, kind }),
            None => unknown.push(input),
        }
    }
    ensure!(!parts.is_empty(), not_understood(&unknown[0], options)?);
    report.unused.extend(unknown.iter().map(|input| input.name().to_owned()));
    Ok(parts)
}

/// A README beside a MovieLens ratings file still states its terms.
fn readmes_beside(path: &Path) -> impl Iterator<Item = Part> {
    let is_ratings = path.file_name().is_some_and(|name| file_names::is_main_ratings(&name.to_string_lossy()));
    let names = ["README", "README.txt", "README.html"].into_iter().filter(move |_| is_ratings);
    names.flat_map(|name| Input::file(&path.with_file_name(name))).map(|input| Part { input, kind: Kind::Readme })
}

/// The data set in a folder or zip is the topmost folder that holds any data, or a folder of exports for each member.
fn choose(root: &Path, contents: Vec<Input>, options: &ReadOptions, report: &mut Report) -> Result<Vec<Part>> {
    let mut levels: BTreeMap<usize, BTreeMap<PathBuf, Vec<Input>>> = BTreeMap::new();
    for input in contents {
        let folder = input.path.ancestors().skip(1).find(|folder| !folder.ends_with("training_set")).unwrap_or(root);
        let folder = folder.to_path_buf();
        levels.entry(folder.components().count()).or_default().entry(folder).or_default().push(input);
    }
    // `enrich` writes into the folder that it is given, which may lie above the data.
    let mut above = Vec::new();
    for folders in levels.into_values() {
        let mut found = Vec::new();
        for (folder, inputs) in folders {
            let parts = recognise_all(inputs, options, report)?;
            if parts.iter().any(|part| !matches!(part.kind, Kind::Readme | Kind::Lookups(_))) {
                found.push((folder, parts));
            } else {
                above.extend(parts.into_iter().filter(|part| matches!(part.kind, Kind::Lookups(_))));
            }
        }
        let are_members = found.iter().flat_map(|(_, parts)| parts).all(|part| matches!(part.kind, Kind::Export(_)));
        if let [(first, _), (second, _), ..] = found.as_slice()
            && !are_members
        {
            bail!("there are several data sets, such as {} and {}; name one", first.display(), second.display());
        }
        if !found.is_empty() {
            return Ok(found.into_iter().flat_map(|(_, parts)| parts).chain(above).collect());
        }
    }
    if !above.is_empty() {
        return Ok(above);
    }
    match report.unused.first() {
        Some(name) => bail!("found no ratings or films in {}; name a file such as {name} to see why", root.display()),
        None => bail!("found no ratings or films in {}", root.display()),
    }
}

fn recognise_all(inputs: Vec<Input>, options: &ReadOptions, report: &mut Report) -> Result<Vec<Part>> {
    let names: HashSet<String> = inputs.iter().map(|input| input.name().to_lowercase()).collect();
    let originals: HashSet<_> = names.iter().filter_map(|name| file_names::as_original(name)).collect();
    let mut parts = Vec::new();
    for input in inputs {
        let name = input.name().to_lowercase();
        let is_essential = ESSENTIAL.contains(&name.as_str());
        let is_superseded = SAMPLES.iter().any(|(sample, full)| name == *sample && names.contains(*full))
            || file_names::original_of(&name).is_some_and(|original| originals.contains(&original));
        let may_be_data = input.is_sheet
            || file_names::is_table(&name)
            || file_names::has_extension(&name, &["zip", "json", "xls", "ods"]);
        match if is_superseded { None } else { recognise(&input, is_essential, options)? } {
            Some(kind) => parts.push(Part { input, kind }),
            None if is_essential => bail!(not_understood(&input, options)?),
            None if may_be_data => report.unused.push(input.name().into()),
            None => {}
        }
    }
    // Beside `ratings.csv`, other tables of ratings are more likely splits, backups or results than more of the data.
    let is_main = |part: &Part| part.is_table_of_ratings() && file_names::is_main_ratings(part.input.name());
    if let Some(first) = parts.iter().find(|part| is_main(part)) {
        let (path, is_sheet) = (first.input.path.clone(), first.input.is_sheet);
        let is_kept = |part: &Part| part.input.path == path || (is_sheet && part.input.is_sheet && is_main(part));
        let others = parts.extract_if(.., |part| part.is_table_of_ratings() && !is_kept(part));
        report.unused.extend(others.map(|part| part.input.name().to_owned()));
    }
    Ok(parts)
}
