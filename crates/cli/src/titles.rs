//! Finds the films that `--like` and `similar` name.

use anyhow::{Result, bail};
use matinee_engine::search::TitleSearch;
use matinee_engine::{Catalogue, Film, Scored};
use matinee_import::{adds_an_article, is_meant_by};

use crate::messages::say;

const NEAR_TITLES: usize = 4;

/// Says which film it took where that is not plain.
pub fn resolve_titles(catalogue: &Catalogue, titles: &[String]) -> Result<Vec<Film>> {
    let search = TitleSearch::new(catalogue);
    let find = |text: &str| Scored::films(&search.find(text, NEAR_TITLES));
    let resolve = |title: &String| {
        let near = find(title);
        let is_meant = |film: &Film| is_meant_by(title, catalogue, *film);
        let exact = search.exact(title).filter(|&film| !adds_an_article(title, catalogue, film));
        let Some(film) = exact.or_else(|| near.iter().copied().find(is_meant)) else {
            let longest_word = title.split(' ').max_by_key(|word| word.len()).unwrap_or_default();
            let near = if near.is_empty() { find(longest_word) } else { near };
            let near: Vec<_> = near.iter().map(|&film| catalogue.dated_title(film)).collect();
            let nearest =
                if near.is_empty() { String::new() } else { format!(" The nearest titles are: {}.", near.join("; ")) };
            let end = catalogue.years().map(|(_, last)| format!(" Its catalogue ends in {last}.")).unwrap_or_default();
            bail!("no film in this pack matches {title:?}.{end}{nearest}");
        };
        let found = catalogue.dated_title(film);
        if !found.eq_ignore_ascii_case(title) {
            say!("{title:?} is {found}");
        }
        Ok(film)
    };
    titles.iter().map(resolve).collect()
}
