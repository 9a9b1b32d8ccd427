//! The engine, built as the worker is, with its hot paths and its tables open to `bench/page/`.

#[cfg(target_arch = "wasm32")]
mod exports {
    use matinee_engine::math::Vectors;
    use matinee_engine::models::factors::FoldedIn;
    use matinee_engine::pack::Manifest;
    use matinee_engine::search::TitleSearch;
    use matinee_engine::{Engine, Film, Filter, ListOptions, Model, Scored, Taste};
    use wasm_bindgen::prelude::*;

    const LENGTH: usize = 20;

    #[wasm_bindgen]
    pub struct Bench {
        engine: Engine,
        taste: Taste,
        visitor: Option<FoldedIn>,
        search: TitleSearch,
    }

    fn rows(vectors: &Vectors) -> Vec<f32> {
        (0..vectors.len() as Film).flat_map(|film| vectors.row(film)).collect()
    }

    #[wasm_bindgen]
    impl Bench {
        #[wasm_bindgen(constructor)]
        pub fn new(manifest: &[u8]) -> Result<Self, JsError> {
            let engine = Engine::new(Manifest::parse(manifest)?);
            Ok(Self { engine, taste: Taste::default(), visitor: None, search: TitleSearch::default() })
        }

        pub fn load(&mut self, place: usize, bytes: &[u8]) -> Result<(), JsError> {
            let entry = self.engine.manifest.parts[place].clone();
            Ok(self.engine.load(&entry, bytes)?)
        }

        pub fn rate(&mut self, films: Vec<Film>, stars: Vec<f32>) {
            self.taste = Taste::new(films.into_iter().zip(stars));
            self.visitor = Some(self.engine.fold_in(&self.taste));
        }

        fn rank(&self, model: Model, filter: &Filter) -> Vec<Film> {
            Scored::films(&self.engine.rank(model, &self.taste, filter, LENGTH))
        }

        pub fn chart(&self, genre: usize) -> Vec<Film> {
            self.rank(Model::Chart, &Filter { include: [genre].into_iter().collect(), ..Filter::default() })
        }

        pub fn content(&self) -> Vec<Film> {
            self.rank(Model::Content, &Filter::default())
        }

        pub fn user_user(&self) -> Vec<Film> {
            self.rank(Model::UserKnn, &Filter::default())
        }

        pub fn ease(&self) -> Vec<Film> {
            self.rank(Model::Ease, &Filter::default())
        }

        pub fn fold_in(&self) -> Vec<Film> {
            self.rank(Model::Factors, &Filter::default())
        }

        pub fn factor_scores(&self) -> Vec<Film> {
            let rank = |visitor| self.engine.models.factors.rank(visitor, LENGTH, |film| self.taste.is_open(film));
            Scored::films(&self.visitor.as_ref().map(rank).unwrap_or_default())
        }

        pub fn for_you(&self) -> Vec<Film> {
            Scored::films(&self.engine.recommend(&self.taste, &ListOptions { count: LENGTH, ..ListOptions::default() }))
        }

        pub fn index_titles(&mut self) -> Vec<String> {
            self.search = TitleSearch::new(&self.engine.catalogue);
            self.engine.catalogue.films().map(|film| self.engine.catalogue.title(film).to_owned()).collect()
        }

        pub fn search(&self, text: &str) -> Vec<Film> {
            Scored::films(&self.search.find(text, LENGTH))
        }

        pub fn genre(&self, name: &str) -> Option<usize> {
            self.engine.catalogue.genre(name)
        }

        /// The same data in plain numbers, row after row, for the peers.
        pub fn table(&self, name: &str) -> Result<Vec<f32>, JsError> {
            let Engine { catalogue, models, .. } = &self.engine;
            let (factors, panel) = (&models.factors, &models.panel);
            let cells =
                |row| panel.row(row).flat_map(move |it| [row as f32, it.film as f32, it.rated * it.stars, it.liked]);
            let weights = |from| models.ease.row(from).flat_map(move |(to, weight)| [from as f32, to as f32, weight]);
            let genres = |film| catalogue.genres(film).iter().flat_map(move |genre| [film as f32, genre as f32]);
            Ok(match name {
                "votes" => catalogue.films().map(|film| catalogue.rating_count(film) as f32).collect(),
                "means" => catalogue.films().map(|film| catalogue.mean_stars(film).unwrap_or(0.0)).collect(),
                "genres" => catalogue.films().flat_map(genres).collect(),
                "content" => rows(&models.content.films),
                "factors" => rows(&factors.vectors),
                "baselines" => (0..factors.vectors.len() as Film).map(|film| factors.baseline(film)).collect(),
                "visitor" => self.visitor.as_ref().map(|visitor| visitor.vector.clone()).unwrap_or_default(),
                "panel" => (0..panel.len()).flat_map(cells).collect(),
                "ease" => (0..models.ease.len() as Film).flat_map(weights).collect(),
                "sizes" => [models.content.films.width(), panel.len(), panel.voters, models.ease.len()]
                    .map(|it| it as f32)
                    .into(),
                _ => return Err(JsError::new("no such table")),
            })
        }
    }
}

fn main() {}
