//! The map's geometry: where each film is on the screen, what lies under a finger, and which labels have room.

mod camera;
mod labels;

use matinee_figures::{FilmMap, Place};

pub use camera::{Camera, MOST_ZOOM};
pub use labels::Labels;

pub type Point = (f64, f64);

/// The margin around the whole map, in pixels.
const MARGIN: f64 = 14.0;
/// Discs grow more slowly than the map, which opens room for labels between them.
const GROWTH: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub at: Point,
    pub radius: f64,
    pub cluster: usize,
}

/// What is in the middle of the screen, in the map's own units, which are the same on any screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub place: Point,
    pub zoom: f64,
}

/// The map fitted to a screen: positions are pixels from the screen's centre, with nothing zoomed.
#[derive(Default)]
pub struct MapLayout {
    pub size: Point,
    discs: Vec<Disc>,
    /// The middle of each cluster.
    pub hearts: Vec<Point>,
    /// The place that is in the middle, and the pixels to a unit of the map, both after it is turned.
    middle: Point,
    stretch: Point,
}

/// On an upright screen the map stands upright too.
fn turned((x, y): Point, size: Point) -> Point {
    if size.1 > size.0 { (y, x) } else { (x, y) }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

impl MapLayout {
    pub fn new(map: &FilmMap, size: Point) -> Self {
        let turned = |it: &Place| <[f64; 2]>::from(turned((it.x.into(), it.y.into()), size));
        let extent = |axis: usize| {
            let ends = map.places.iter().map(|place| (turned(place)[axis], f64::from(place.radius)));
            let (low, high) =
                ends.fold((f64::MAX, f64::MIN), |(low, high), (at, r)| (low.min(at - r), high.max(at + r)));
            ((low + high) / 2.0, (high - low).max(1.0))
        };
        let ((x, width), (y, height)) = (extent(0), extent(1));
        let room = ((size.0 - 2.0 * MARGIN).max(1.0) / width, (size.1 - 2.0 * MARGIN).max(1.0) / height);
        let scale = room.0.min(room.1);
        // Distances on the map are rough, so it may be stretched a little to fill the screen.
        let stretch = (room.0.min(scale * 1.35), room.1.min(scale * 1.35));
        let disc = |place: &Place| Disc {
            at: ((turned(place)[0] - x) * stretch.0, (turned(place)[1] - y) * stretch.1),
            radius: f64::from(place.radius) * scale,
            cluster: place.cluster.into(),
        };
        let discs: Vec<Disc> = map.places.iter().map(disc).collect();
        let heart = |cluster: usize| {
            let members = || discs.iter().filter(move |disc| disc.cluster == cluster);
            let middle = (median(members().map(|it| it.at.0)), median(members().map(|it| it.at.1)));
            members().map(|it| it.at).min_by(|a, b| distance(*a, middle).total_cmp(&distance(*b, middle)))
        };
        let hearts = (0..map.clusters.len()).map(|it| heart(it).unwrap_or_default()).collect();
        Self { size, hearts, discs, middle: (x, y), stretch }
    }

    pub fn viewpoint(&self, Camera { centre, zoom }: Camera) -> Viewpoint {
        let place = (self.middle.0 + centre.0 / self.stretch.0, self.middle.1 + centre.1 / self.stretch.1);
        Viewpoint { place: turned(place, self.size), zoom }
    }

    /// As near to it as the camera's limits allow.
    pub fn camera_at(&self, Viewpoint { place, zoom }: Viewpoint) -> Camera {
        let (x, y) = turned(place, self.size);
        let centre = ((x - self.middle.0) * self.stretch.0, (y - self.middle.1) * self.stretch.1);
        Camera { centre, zoom: zoom.clamp(1.0, MOST_ZOOM) }.dragged((0.0, 0.0), self.size)
    }

    pub fn position(&self, film: usize) -> Option<Point> {
        self.discs.get(film).map(|disc| disc.at)
    }

    /// The films on the screen, best known first.
    pub fn visible(&self, camera: Camera) -> Vec<(usize, Disc)> {
        let growth = camera.zoom.powf(GROWTH);
        let seen = |it: &Disc| Disc { at: camera.to_screen(it.at, self.size), radius: it.radius * growth, ..*it };
        let is_in = |at: f64, radius: f64, side: f64| at > -radius && at < side + radius;
        let discs = self.discs.iter().map(seen).enumerate();
        discs
            .filter(|(_, it)| is_in(it.at.0, it.radius, self.size.0) && is_in(it.at.1, it.radius, self.size.1))
            .collect()
    }

    /// The film whose disc is nearest to a point of the screen, if it is within `reach` pixels.
    pub fn film_at(&self, camera: Camera, point: Point, reach: f64) -> Option<usize> {
        let gaps = self.visible(camera).into_iter().map(|(film, it)| (film, distance(it.at, point) - it.radius));
        gaps.filter(|&(_, gap)| gap <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(film, _)| film)
    }
}

pub fn distance(from: Point, to: Point) -> f64 {
    (from.0 - to.0).hypot(from.1 - to.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(size: Point) -> MapLayout {
        let places = (0..50).map(|at| Place { x: 900 * (at % 10), y: 900 * (at / 10), radius: 90, cluster: 0 });
        MapLayout::new(&FilmMap { places: places.collect(), clusters: Vec::new() }, size)
    }

    #[test]
    fn the_same_film_stays_in_the_middle_when_the_screen_is_turned() {
        let [upright, level] = [(358.0, 600.0), (760.0, 416.0)].map(layout);
        let camera = level.camera_at(upright.viewpoint(Camera { centre: upright.position(17).unwrap(), zoom: 5.0 }));
        assert!(camera.zoom == 5.0 && distance(camera.centre, level.position(17).unwrap()) < 1e-6);
    }

    #[test]
    fn the_whole_map_fits_either_way_up_and_each_film_is_found_where_it_is_drawn() {
        for layout in [(1300.0, 700.0), (358.0, 600.0)].map(layout) {
            assert_eq!(layout.visible(Camera::WHOLE).len(), 50);
            let camera = Camera::WHOLE.zoomed(3.0, (100.0, 200.0), layout.size);
            let visible = layout.visible(camera);
            assert!((1..50).contains(&visible.len()));
            assert!(visible.iter().all(|(film, disc)| layout.film_at(camera, disc.at, 0.0) == Some(*film)));
        }
    }
}
