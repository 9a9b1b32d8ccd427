use super::Point;

/// The room that labels have taken on a screen. They are offered in order of importance.
#[derive(Default)]
pub struct Labels {
    /// Each one's centre and half size.
    taken: Vec<(Point, Point)>,
}

impl Labels {
    /// Whether a label's room is free, with `gap` pixels to spare, and wholly on the screen.
    pub fn has_room(&self, centre: Point, size: Point, gap: f64, screen: Point) -> bool {
        let half = (size.0 / 2.0, size.1 / 2.0);
        let is_inside =
            (half.0..=screen.0 - half.0).contains(&centre.0) && (half.1..=screen.1 - half.1).contains(&centre.1);
        is_inside && self.find(centre, (half.0 + gap, half.1 + gap)).is_none()
    }

    /// Takes the room for a label, if it has any.
    pub fn place(&mut self, centre: Point, size: Point, gap: f64, screen: Point) -> bool {
        let has_room = self.has_room(centre, size, gap, screen);
        if has_room {
            self.taken.push((centre, (size.0 / 2.0, size.1 / 2.0)));
        }
        has_room
    }

    fn find(&self, centre: Point, half: Point) -> Option<usize> {
        self.taken.iter().position(|(other, reach)| {
            (other.0 - centre.0).abs() < reach.0 + half.0 && (other.1 - centre.1).abs() < reach.1 + half.1
        })
    }

    /// Which label, in the order of their placing, lies under a point.
    pub fn at(&self, point: Point) -> Option<usize> {
        self.find(point, (0.0, 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_gives_way_to_earlier_ones_and_to_the_edge() {
        let mut labels = Labels::default();
        let placed = [(50.0, 50.0), (80.0, 55.0), (10.0, 90.0), (50.0, 70.0)]
            .map(|centre| labels.place(centre, (60.0, 14.0), 2.0, (200.0, 100.0)));
        assert_eq!((placed, labels.at((60.0, 72.0))), ([true, false, false, true], Some(1)));
    }
}
