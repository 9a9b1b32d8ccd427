//! Paints the map on a canvas, for the screen and for the saved picture alike.

use std::f64::consts::TAU;

use leptos::prelude::window;
use matinee_figures::numbers::shortened;
use matinee_lab::chart::ThemeColour;
use matinee_lab::map_layout::{Camera, Disc, Labels, MapLayout, Point};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement};

use super::data::MapData;

/// Past this zoom the names of the clusters give way to those of the films.
const REGION_ZOOM: f64 = 2.6;
/// On a narrower screen a cluster's name goes without its keywords.
const KEYWORDS_WIDTH: f64 = 900.0;
const MOST_LABELS: usize = 170;
/// The labels that are tried in a frame, which bounds its cost.
const MOST_TRIED: usize = 500;
const LONGEST_LABEL: usize = 34;
const LABEL_HEIGHT: f64 = 15.0;
/// Pixels, on average over a title.
const NARROWEST_LETTER: f64 = 4.5;
/// With more likes than this, their marks are smaller.
const MOST_LARGE_MARKS: usize = 50;
/// How many of the visitor's own films are named before the famous ones.
const OWN_LABELS: usize = 10;

/// The theme's colours, which a canvas cannot take from the style sheet by itself.
#[derive(Default)]
pub struct Palette {
    paper: String,
    ink: String,
    faint: String,
    tones: Vec<String>,
}

impl Palette {
    pub fn of(element: &Element, tones: usize) -> Self {
        let style = window().get_computed_style(element).ok().flatten();
        let colour = |name: &str| style.as_ref().and_then(|it| it.get_property_value(name).ok()).unwrap_or_default();
        let tones = (0..tones).map(|tone| colour(&ThemeColour::Tone(tone).variable())).collect();
        Self { paper: colour("--raised"), ink: colour("--ink"), faint: colour("--faint"), tones }
    }
}

/// What the visitor has singled out.
#[derive(Clone, Copy, Default)]
pub struct Highlight {
    pub found: Option<usize>,
    pub hovered: Option<usize>,
    pub cluster: Option<usize>,
}

/// The labels of a frame, and the film that each names.
#[derive(Default)]
pub struct Named {
    pub labels: Labels,
    pub films: Vec<Option<usize>>,
}

pub struct Painter<'a> {
    pub context: CanvasRenderingContext2d,
    pub data: &'a MapData,
    pub layout: &'a MapLayout,
    pub palette: &'a Palette,
    pub camera: Camera,
    pub highlight: Highlight,
}

/// Gives a canvas `density` dots to each of its pixels, and a context that measures in pixels.
pub fn context_for(canvas: &HtmlCanvasElement, size: Point, density: f64) -> CanvasRenderingContext2d {
    let dots = ((size.0 * density) as u32, (size.1 * density) as u32);
    if dots != (canvas.width(), canvas.height()) {
        canvas.set_width(dots.0);
        canvas.set_height(dots.1);
    }
    let context = canvas.get_context("2d").ok().flatten().expect("every browser has a 2D canvas");
    let context: CanvasRenderingContext2d = context.unchecked_into();
    let _ = context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0);
    context.set_text_align("center");
    context.set_text_baseline("middle");
    context.set_line_join("round");
    context
}

impl Painter<'_> {
    pub fn paper(&self, size: Point) {
        self.context.set_fill_style_str(&self.palette.paper);
        self.context.fill_rect(0.0, 0.0, size.0, size.1);
    }

    fn circle(&self, (x, y): Point, radius: f64) {
        self.context.begin_path();
        let _ = self.context.arc(x, y, radius, 0.0, TAU);
        self.context.fill();
    }

    /// Leaves what is inside as it is, since a solid mark means a like.
    fn encircle(&self, (x, y): Point, radius: f64) {
        self.context.set_stroke_style_str(&self.palette.ink);
        self.context.set_line_width(2.0);
        self.context.begin_path();
        let _ = self.context.arc(x, y, radius, 0.0, TAU);
        self.context.stroke();
    }

    fn is_lit(&self, cluster: usize) -> bool {
        self.highlight.cluster.is_none_or(|chosen| chosen == cluster)
    }

    pub fn discs(&self, visible: &[(usize, Disc)]) {
        for (cluster, tone) in self.palette.tones.iter().enumerate() {
            self.context.set_fill_style_str(tone);
            self.context.set_global_alpha(if self.is_lit(cluster) { 0.85 } else { 0.14 });
            visible.iter().filter(|it| it.1.cluster == cluster).for_each(|(_, it)| self.circle(it.at, it.radius));
        }
        self.context.set_global_alpha(1.0);
    }

    /// Every label that has room, and the visitor's films.
    pub fn annotate(&self, visible: &[(usize, Disc)]) -> Named {
        let (data, Palette { paper, ink, .. }) = (self.data, self.palette);
        let on_screen = |films: &[usize]| -> Vec<(usize, Disc)> {
            films.iter().filter_map(|film| Some(visible[visible.binary_search_by_key(film, |it| it.0).ok()?])).collect()
        };
        let singled = on_screen(&Vec::from_iter(self.highlight.found));
        let (mine, recommended) = (on_screen(&data.mine), on_screen(&data.recommended));
        let least = if mine.len() > MOST_LARGE_MARKS { 2.0 } else { 4.0 };
        let rings = |discs: &[(usize, Disc)], layers: &[(f64, &str)]| {
            for &(growth, colour) in layers {
                self.context.set_fill_style_str(colour);
                discs.iter().for_each(|(_, disc)| self.circle(disc.at, disc.radius.max(least) + growth));
            }
        };
        let mut named = Named::default();
        self.name_films(&mut named, &mut singled.iter(), "500 15px", 0.0, 8.0);
        // Before the clusters, whose names could cover every one of them.
        self.name_films(&mut named, &mut mine.iter().take(OWN_LABELS), "500 13px", 2.0, 2.0);
        if self.camera.zoom < REGION_ZOOM {
            self.name_clusters(&mut named, &[&mine[..], &recommended].concat());
        }
        self.name_films(&mut named, &mut recommended.iter(), "500 13px", 2.0, 2.0);
        let gap = 3.0 + 17.0 / self.camera.zoom;
        let mut others = visible.iter().filter(|it| self.is_lit(it.1.cluster)).take(MOST_TRIED);
        self.name_films(&mut named, &mut others, "400 12.5px", gap, 0.0);
        // After the words, so that none of them hides a mark.
        rings(&recommended, &[(2.5, paper), (1.0, ink), (-1.25, paper)]);
        rings(&mine, &[(1.5, paper), (0.0, ink)]);
        singled.iter().for_each(|(_, disc)| self.encircle(disc.at, disc.radius.max(least) + 7.0));
        let hovered = on_screen(&Vec::from_iter(self.highlight.hovered));
        if let [(film, disc)] = hovered[..] {
            self.hover(film, disc);
        }
        named
    }

    fn width(&self, text: &str) -> f64 {
        self.context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    }

    fn write(&self, text: &str, (x, y): Point, colour: &str, halo: f64) {
        self.context.set_stroke_style_str(&self.palette.paper);
        self.context.set_line_width(halo);
        self.context.set_fill_style_str(colour);
        let _ = self.context.stroke_text(text, x, y).and_then(|()| self.context.fill_text(text, x, y));
    }

    fn name_films(
        &self,
        named: &mut Named,
        films: &mut dyn Iterator<Item = &(usize, Disc)>,
        font: &str,
        gap: f64,
        lift: f64,
    ) {
        self.context.set_font(&format!("{font} Jost, sans-serif"));
        for &(film, Disc { at, radius, .. }) in films {
            let centre = (at.0, at.1 - radius - lift - LABEL_HEIGHT / 2.0);
            let title = &self.data.cards[film].title;
            // Measuring is slow, and most labels would have no room however narrow their letters.
            let narrowest = (title.chars().take(LONGEST_LABEL).count() as f64 * NARROWEST_LETTER, LABEL_HEIGHT);
            if named.films.len() >= MOST_LABELS
                || named.films.contains(&Some(film))
                || !named.labels.has_room(centre, narrowest, gap, self.layout.size)
            {
                continue;
            }
            let text = shortened(title, LONGEST_LABEL);
            if named.labels.place(centre, (self.width(&text), LABEL_HEIGHT), gap, self.layout.size) {
                named.films.push(Some(film));
                self.write(&text, centre, &self.palette.ink, 4.5);
            }
        }
    }

    /// Each goes where it covers the fewest of the visitor's `marks`.
    fn name_clusters(&self, named: &mut Named, marks: &[(usize, Disc)]) {
        let screen = self.layout.size;
        let size = (screen.0 / 66.0).clamp(13.5, 20.0);
        let (heading, note) = (format!("600 {size}px Fraunces, serif"), "500 13px Jost, sans-serif");
        for (index, cluster) in self.data.map.clusters.iter().enumerate().filter(|it| self.is_lit(it.0)) {
            let shown = if screen.0 < KEYWORDS_WIDTH { 0 } else { cluster.keywords.len().min(2) };
            let (keywords, below) =
                (cluster.keywords[..shown].join(" · "), if shown == 0 { 0.0 } else { LABEL_HEIGHT });
            self.context.set_font(note);
            let least = self.width(&keywords);
            self.context.set_font(&heading);
            let room = (self.width(&cluster.name).max(least) + 6.0, size + 4.0 + below);
            let (x, y) = self.camera.to_screen(self.layout.hearts[index], screen);
            let x =
                if (0.0..screen.0).contains(&x) { x.max(room.0 / 2.0).min(screen.0 - room.0 / 2.0 - 1.0) } else { x };
            let mut spots = [0.0, -0.6, 0.6, -1.1, 1.1, -1.7, 1.7].map(|lines| (x, y + lines * room.1));
            spots.sort_by_cached_key(|&(x, y)| {
                let is_under = |it: &&(usize, Disc)| {
                    (it.1.at.0 - x).abs() < room.0 / 2.0 && (it.1.at.1 - y).abs() < room.1 / 2.0 + 4.0
                };
                marks.iter().filter(is_under).count()
            });
            if let Some((x, y)) = spots.into_iter().find(|&spot| named.labels.place(spot, room, 1.0, screen)) {
                named.films.push(None);
                self.write(&cluster.name, (x, y - below / 2.0), &self.palette.ink, size / 2.5);
                self.context.set_font(note);
                self.write(&keywords, (x, y + size / 2.0 + 1.0), &self.palette.tones[index], 7.0);
            }
        }
    }

    fn hover(&self, film: usize, Disc { at, radius, .. }: Disc) {
        let card = &self.data.cards[film];
        let text = matinee_worker::protocol::dated(&card.title, card.year);
        self.context.set_font("500 14px Jost, sans-serif");
        let half = self.width(&text) / 2.0 + 9.0;
        let (x, y) = (at.0.min(self.layout.size.0 - half).max(half), (at.1 - radius - 18.0).max(13.0));
        self.context.set_fill_style_str(&self.palette.ink);
        self.circle(at, radius + 1.5);
        self.context.fill_rect(x - half, y - 13.0, 2.0 * half, 26.0);
        self.context.set_fill_style_str(&self.palette.paper);
        let _ = self.context.fill_text(&text, x, y + 1.0);
    }

    /// A heading and a credit, in the band of this `height` under the map.
    pub fn caption(&self, height: f64) {
        let (Palette { ink, faint, .. }, (width, top)) = (self.palette, self.layout.size);
        let is_personal = self.data.is_personal();
        self.context.set_font("600 38px Fraunces, serif");
        let (heading, whose) = match &self.data.made_up {
            Some(name) => (format!("{name} (made up)"), "they"),
            None => (if is_personal { "My taste on the map of films" } else { "The map of films" }.into(), "I"),
        };
        self.write(&heading, (width / 2.0, top + height * 0.32), ink, 1.0);
        self.context.set_font("400 16px Jost, sans-serif");
        let key = format!("Solid marks are films {whose} like, rings are what to watch next. ");
        let key = if is_personal { &key } else { "" };
        let credit = format!("{key}Drawn by Matinee from {}.", self.data.source);
        self.write(&credit, (width / 2.0, top + height * 0.68), faint, 1.0);
    }
}
