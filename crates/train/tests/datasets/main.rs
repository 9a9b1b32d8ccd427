//! The data set readers, on small files in the shapes of the real ones.

mod clubs;
mod lookups;
mod notes;
mod own;
mod published;
mod real;
mod scales;

use std::fs;
use std::path::{Path, PathBuf};

use matinee_train::Dataset;
use matinee_train::datasets::{self, ReadOptions, Report};
use tempfile::TempDir;

fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
    }
    folder
}

fn real_data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MATINEE_DATA").expect("MATINEE_DATA names the data folder")).join(name)
}

fn read_paths(paths: &[impl AsRef<Path>]) -> anyhow::Result<(Dataset, Report)> {
    datasets::read(paths, &ReadOptions::default(), |_| {})
}

fn read_with(files: &[(&str, impl AsRef<[u8]>)], options: &ReadOptions) -> Result<(Dataset, Report), String> {
    datasets::read(&[folder(files).path()], options, |_| {}).map_err(|error| format!("{error:#}"))
}

fn read(files: &[(&str, impl AsRef<[u8]>)]) -> (Dataset, Report) {
    read_with(files, &ReadOptions::default()).unwrap()
}

fn refusal(files: &[(&str, impl AsRef<[u8]>)]) -> String {
    read_with(files, &ReadOptions::default()).map(|(_, report)| report).unwrap_err()
}

/// "user title rating", on the data's own scale.
fn ratings(data: &Dataset) -> Vec<String> {
    let line = |rating: &matinee_train::dataset::Rating| {
        let (user, film) = (data.user_ids.get(rating.user as usize), &data.films[rating.film as usize].title);
        format!("{user} {film} {}", (data.scale.to_rating(rating.stars) * 10.0).round() / 10.0)
    };
    data.ratings.iter().map(line).collect()
}

#[track_caller]
fn assert_says(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
