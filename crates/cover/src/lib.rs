//! The title card: a cover generated from the film. Its genres choose the colours, its decade the lettering and the
//! kind of geometry, and its identity the composition.

mod lettering;
mod motifs;
mod palettes;

use lettering::{Face, Lettering};
use motifs::Motif;
use serde::Serialize;

/// A card is 100 units wide and 150 high. The artwork takes this view box, and the title the rest.
pub const ART_BOX: &str = "0 0 100 76";

/// As `style/cover.css` takes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cover {
    pub class: String,
    pub style: String,
    /// Two SVG paths, back and front, and their colours.
    pub art: [String; 2],
    pub fills: [String; 2],
    pub title: String,
    pub subtitle: String,
    pub year: String,
}

impl Cover {
    pub fn new(identity: &str, title: &str, year: Option<u16>, genres: &[&str]) -> Self {
        let mut random = SeededRandom::new(identity);
        let (faces, motifs) = style_of(year);
        let (face, motif) = (random.pick(faces), random.pick(motifs));
        let (palette, lettering) = (palettes::choose(genres, &mut random), Lettering::fit(title, face));
        let art = motifs::draw(motif, &mut random);
        let top = if motif.stands_on_the_ground() || random.below(3) == 0 { " title-on-top" } else { "" };
        let centred = if year.is_some_and(|year| year < 1960) || random.below(3) == 0 { " centred" } else { "" };
        let (title, subtitle) = title.split_at(lettering.subtitle_at);
        Self {
            class: format!("cover {}{top}{centred}", lettering.face.class()),
            style: format!(
                "background:#{:06x};color:#{:06x};--size:{}cqw",
                palette.ground, palette.ink, lettering.size
            ),
            art,
            fills: palette.accents.map(|colour| format!("#{colour:06x}")),
            title: title.into(),
            subtitle: subtitle.into(),
            year: year.map(|year| format!(" {year}")).unwrap_or_default(),
        }
    }
}

fn style_of(year: Option<u16>) -> (&'static [Face], &'static [Motif]) {
    use Face::{Capitals, Geometric, Gothic, Serif};
    use Motif::*;
    match year.unwrap_or(2010) {
        ..1940 => (&[Capitals], &[Sunburst, Skyline, Arches]),
        1940..1960 => (&[Serif, Capitals], &[Searchlights, Strips, Skyline, Sunburst]),
        1960..1970 => (&[Geometric, Gothic], &[Target, Strips, Dots, Lens]),
        1970..1980 => (&[Serif], &[Arches, Waves, Target, Sunset]),
        1980..1990 => (&[Gothic, Gothic, Serif], &[Sunset, Chevrons, Peaks, Searchlights, Sunburst]),
        1990..2000 => (&[Gothic, Serif], &[Tiles, Eclipse, Slants, Lens, Stairs, Waves, Skyline, Target]),
        2000..2010 => (&[Geometric, Gothic], &[Dots, Tiles, Slants, Peaks, Chevrons, Stairs]),
        _ => (&[Capitals, Geometric], &[Eclipse, Peaks, Lens, Dots]),
    }
}

/// Choices that are the same for a film on every visit and in every pack. The seed is an FNV-1a hash.
struct SeededRandom(u64);

impl SeededRandom {
    fn new(identity: &str) -> Self {
        Self(
            identity
                .bytes()
                .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }

    fn below(&mut self, end: i32) -> i32 {
        self.0 = (self.0 ^ self.0 >> 29).wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as i32 % end
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below(high - low + 1)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as i32) as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_film_always_gets_the_same_cover() {
        let cover = || Cover::new("tt0113277", "Heat", Some(1995), &["Crime"]);
        assert_eq!(cover(), cover());
    }

    #[test]
    fn forty_films_of_one_year_and_genre_look_different() {
        let covers = (0..40).map(|n| Cover::new(&format!("tt01147{n:02}"), "Title", Some(1995), &["Drama"]));
        let looks: HashSet<_> = covers.map(|cover| (cover.art, cover.style)).collect();
        assert!(looks.len() >= 38, "{} looks", looks.len());
    }
}
