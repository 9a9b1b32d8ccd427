//! The worker's state: a pack, and the viewers that lessons are about.

use matinee_engine::Model;
use matinee_engine::pack::{PackError, Stage};
use matinee_route::Route;
use matinee_worker::IndexedEngine;
use matinee_worker::protocol::{PartFile, kind_and_body, reply};

use crate::caches::{Caches, ViewerCaches};
use crate::context::Context;
use crate::protocol::*;
use crate::viewers::{self, Viewer};
use crate::{hold_out, report, topics};

#[derive(Default)]
pub struct Session {
    pack: Option<IndexedEngine>,
    caches: Caches,
    /// `None` if they have rated nothing.
    visitor: Option<Viewer>,
}

impl Session {
    pub fn answer(&mut self, request: &[u8], attachment: &[u8]) -> Vec<u8> {
        let (kind, body) = kind_and_body(request);
        match kind {
            Kind::OpenPack => reply(body, |OpenPack {}| self.open(attachment)),
            Kind::LoadPart => reply(body, |LoadPart { file }| {
                self.caches = Caches::default();
                if let Some(visitor) = &mut self.visitor {
                    visitor.caches = ViewerCaches::default();
                }
                self.pack.as_mut().expect("a pack is opened first").load(&file, attachment)
            }),
            Kind::SetVisitor => reply(body, |SetVisitor { marks, genres }| {
                self.visitor = Viewer::visitor(self.pack(), &marks, &genres);
            }),
            Kind::GetViewers => reply(body, |GetViewers { address }| {
                let about = |context: &Context| (context.viewer.id.clone(), viewers::about(context).into_string());
                let (chosen, about) = self.context(&address).as_ref().map(about).unwrap_or_default();
                Viewers { choices: self.viewers().map(|it| (it.id.clone(), it.name.clone())).collect(), chosen, about }
            }),
            Kind::GetArticle => {
                reply(body, |GetArticle { address }| topics::article(&Route::parse(&address), self.context(&address)))
            }
            Kind::GetSample => reply(body, |GetSample { address }| viewers::as_sample(&self.context(&address)?)),
            Kind::GetReport => {
                reply(body, |GetReport { address }| self.context(&address).map(report::of).unwrap_or_default())
            }
            Kind::TestViewer => reply(body, |TestViewer { address, shuffle }| {
                let testable = self.context(&address).filter(|context| hold_out::obstacle(context.viewer).is_none());
                testable.zip(shuffle).map(|(context, shuffle)| hold_out::figures(&context, shuffle)).unwrap_or_default()
            }),
        }
    }

    fn open(&mut self, manifest: &[u8]) -> Result<Vec<PartFile>, PackError> {
        if self.pack.as_ref().is_none_or(|pack| pack.manifest_file != manifest) {
            *self = Self { pack: Some(IndexedEngine::open(manifest)?), ..Self::default() };
        }
        let (mut parts, engine) = (self.pack().parts(), &self.pack().engine);
        let of_models = Model::ALL.into_iter().flat_map(|model| engine.missing_parts(model));
        let wanted = Vec::from_iter(engine.manifest.parts_through(Stage::Models).chain(of_models));
        parts.retain(|part| wanted.iter().any(|entry| entry.file == part.file && !engine.has_loaded(entry)));
        Ok(parts)
    }

    fn pack(&self) -> &IndexedEngine {
        self.pack.as_ref().expect("the Lab asks nothing before a pack is open")
    }

    fn viewers(&self) -> impl Iterator<Item = &Viewer> {
        self.visitor.iter().chain(self.caches.samples.get_or_init(|| viewers::samples(&self.pack().engine)))
    }

    /// `None` where the catalogue is too small to make a viewer up.
    fn context(&self, address: &str) -> Option<Context<'_>> {
        let (route, pack) = (Route::parse(address), self.pack());
        let viewer = self.viewers().find(|viewer| route.has(VIEWER, &viewer.id)).or(self.viewers().next())?;
        Some(Context { pack, engine: &pack.engine, caches: &self.caches, viewer, route })
    }
}
