//! Sets a title as large as it fits, without measuring the page.

/// The room for a title, in hundredths of the card's width.
const WIDTH: f32 = 80.0;
const HEIGHT: f32 = 50.0;
const LINE_HEIGHT: f32 = 1.04;
/// The smallest size that a phone shows legibly.
const SUBTITLE_SIZE: u8 = 9;
/// A title that does not fit at this size is cut off by the style sheet.
const SMALLEST_TITLE: u8 = SUBTITLE_SIZE + 2;
/// Above this many letters, what follows a colon is set as a subtitle.
const LONG_TITLE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Serif,
    Geometric,
    /// The geometric face in spaced capitals.
    Capitals,
    Gothic,
}

impl Face {
    pub fn class(self) -> &'static str {
        match self {
            Self::Serif => "serif",
            Self::Geometric => "geometric",
            Self::Capitals => "capitals",
            Self::Gothic => "gothic",
        }
    }

    fn largest(self) -> u8 {
        if self == Self::Gothic { 30 } else { 21 }
    }

    /// A letter's width in ems, near enough.
    fn advance(self, letter: char) -> f32 {
        let (usual, all_capitals) = match self {
            Self::Serif => (0.59, false),
            Self::Geometric => (0.54, false),
            Self::Capitals => (0.75, true),
            Self::Gothic => (0.39, true),
        };
        let capital = if letter.is_ascii_uppercase() && !all_capitals { 1.27 } else { 1.0 };
        match letter {
            'm' | 'w' | 'M' | 'W' => usual * if all_capitals { 1.4 } else { 1.6 },
            'i' | 'I' | ' ' | '.' | ',' | ':' | '\'' | '!' => usual * 0.55,
            'l' | 'f' | 't' | 'r' | 'j' if !all_capitals => usual * 0.7,
            // Past the Latin letters, the browser picks a font.
            '\u{100}'.. => 1.0,
            _ => usual * capital,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lettering {
    pub face: Face,
    /// In hundredths of the card's width.
    pub size: u8,
    /// The byte at which a subtitle starts; the title's length if there is none.
    pub subtitle_at: usize,
}

impl Lettering {
    pub(super) fn fit(title: &str, face: Face) -> Self {
        let colon = title.find(": ").filter(|_| title.len() > LONG_TITLE);
        let subtitle_at = colon.map_or(title.len(), |colon| colon + 2);
        let (main, subtitle) = title.split_at(subtitle_at);
        let room = HEIGHT - height(subtitle, Face::Geometric, SUBTITLE_SIZE).unwrap_or(HEIGHT);
        let fitting = |face: Face| {
            let fits = |&size: &u8| height(main, face, size).is_some_and(|height| height <= room);
            (SMALLEST_TITLE..=face.largest()).rev().find(fits).map(|size| (face, size))
        };
        // The narrow face takes the titles that would be too small in any other.
        let (face, size) = fitting(face).or_else(|| fitting(Face::Gothic)).unwrap_or((Face::Gothic, SMALLEST_TITLE));
        Self { face, size, subtitle_at }
    }
}

/// The height of wrapped text; `None` if one word is wider than the card.
fn height(text: &str, face: Face, size: u8) -> Option<f32> {
    let size = f32::from(size);
    let (mut lines, mut used) = (0.0, WIDTH);
    for word in text.split_inclusive([' ', '-']) {
        let width = word.trim_end().chars().map(|letter| face.advance(letter)).sum::<f32>() * size;
        if width > WIDTH {
            return None;
        } else if used + width > WIDTH {
            (lines, used) = (lines + 1.0, 0.0);
        }
        used += width + face.advance(' ') * size;
    }
    Some(lines * size * LINE_HEIGHT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longer_titles_are_smaller_and_the_longest_turn_narrow() {
        let fit = |title| Lettering::fit(title, Face::Serif);
        assert!(fit("Up").size > fit("The Shawshank Redemption").size);
        assert_eq!(fit("The Assassination of Jesse James by the Coward Robert Ford").face, Face::Gothic);
    }

    #[test]
    fn only_long_titles_get_a_subtitle() {
        let main = |title: &'static str| &title[..Lettering::fit(title, Face::Serif).subtitle_at];
        assert_eq!(main("Mission: Impossible"), "Mission: Impossible");
        assert_eq!(main("The Lord of the Rings: The Two Towers"), "The Lord of the Rings: ");
    }
}
