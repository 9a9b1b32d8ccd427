//! All that the map shows.

use matinee_engine::Film;
use matinee_figures::{Cell, FilmMap, Table};
use matinee_lessons::protocol::{GetSample, OWN_VIEWER, Sample, VIEWER};
use matinee_route::Route;
use matinee_ui::browser::host::ask;
use matinee_worker::protocol::{Card, DescribePack, GetCards, GetTopTen, Library, dated};

use crate::browser::address::Address;
use crate::browser::lessons_worker;
use crate::browser::parts::part;

const EXAMPLES: usize = 3;
/// A cluster's examples are among this many of its best known films.
const EXAMPLE_CANDIDATES: usize = 60;
const NAMED_OFF_MAP: usize = 8;

/// Films are positions in `cards`.
pub struct MapData {
    pub map: FilmMap,
    pub cards: Vec<Card>,
    /// The name of the sample viewer whose films are marked in place of the visitor's.
    pub made_up: Option<String>,
    pub mine: Vec<usize>,
    pub likes_off_map: usize,
    pub first_off_map: Vec<Card>,
    pub recommended: Vec<usize>,
    /// Whose ratings it is drawn from.
    pub source: String,
}

impl MapData {
    pub async fn load(route: &Route, library: &Library) -> Result<Self, String> {
        let (map, taste, mut sample) = (part::<FilmMap>().await?, library.marks.taste(), None);
        let count = map.places.len() as Film;
        // Asked together, so that the worker makes the later answers while the page reads the first.
        let (cards, top_ten, info) =
            (ask(GetCards { films: (0..count).collect() }), ask(GetTopTen {}), ask(DescribePack {}));
        let cards = cards.await;
        if route.all(VIEWER).any(|viewer| !viewer.is_empty() && viewer != OWN_VIEWER) {
            lessons_worker::prepare(library).await?;
            sample = ask(GetSample { address: route.href() }).await;
        }
        let (made_up, likes, recommended) = match sample {
            Some(Sample { name, likes, top_ten }) => (Some(name), likes, top_ten),
            None if taste.rated().is_empty() => Default::default(),
            None => (None, taste.likes().map(|it| it.film).collect(), top_ten.await),
        };
        let (mine, off_map): (Vec<Film>, Vec<Film>) = likes.into_iter().partition(|&film| film < count);
        Ok(Self {
            map,
            made_up,
            cards,
            mine: mine.into_iter().map(|film| film as usize).collect(),
            likes_off_map: off_map.len(),
            first_off_map: ask(GetCards { films: off_map.into_iter().take(NAMED_OFF_MAP).collect() }).await,
            recommended: recommended.into_iter().filter(|&film| film < count).map(|film| film as usize).collect(),
            source: info.await.name,
        })
    }

    pub fn is_personal(&self) -> bool {
        !self.mine.is_empty() || !self.recommended.is_empty()
    }

    pub fn lit_cluster(&self, address: Address) -> Option<usize> {
        address.get("cluster").filter(|&cluster| cluster < self.map.clusters.len())
    }

    pub fn members(&self, cluster: usize) -> impl Iterator<Item = &Card> {
        self.cards.iter().zip(&self.map.places).filter(move |it| usize::from(it.1.cluster) == cluster).map(|it| it.0)
    }

    /// The best known films that have the genres in the cluster's name.
    pub fn examples(&self, cluster: usize) -> Vec<Card> {
        let (mut cards, name) =
            (Vec::from_iter(self.members(cluster).take(EXAMPLE_CANDIDATES)), &self.map.clusters[cluster].name);
        cards.sort_by_cached_key(|card| std::cmp::Reverse(card.genres.iter().filter(|it| name.contains(*it)).count()));
        cards.into_iter().take(EXAMPLES).cloned().collect()
    }

    pub fn table(&self) -> Table {
        let rows = self.cards.iter().zip(&self.map.places).map(|(card, place)| {
            let names = [dated(&card.title, card.year), self.map.clusters[usize::from(place.cluster)].name.clone()];
            names.map(Cell::Text).into_iter().chain([place.x, place.y].map(|it| Cell::Number(it.into()))).collect()
        });
        Table::new(&["Film", "Cluster", "x", "y"], rows)
    }
}
