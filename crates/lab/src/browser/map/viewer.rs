//! Keeps the canvas in step with the camera: at most one painting a frame, and a cheap one while the map moves.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::{RwSignal, Set, document, request_animation_frame, window};
use matinee_lab::map_layout::{Camera, MapLayout, Point, Viewpoint};
use matinee_route::Route;
use matinee_ui::browser::{after_paint, download_blob};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement};

use super::data::MapData;
use super::painter::{Highlight, Named, Painter, Palette, context_for};
use crate::browser::address::Address;

/// With more discs than this in sight, a moving map is a copy of the last still one, scaled.
const MOST_MOVING_DISCS: usize = 1200;
const SETTLING_MILLISECONDS: u32 = 140;
const FOUND_ZOOM_FILMS: f64 = 120.0;
const LISTED_IN_VIEW: usize = 12;
const PICTURE: Point = (1600.0, 1000.0);
const PICTURE_CAPTION: f64 = 110.0;

pub struct Viewer {
    data: Arc<MapData>,
    address: Address,
    pub canvas: HtmlCanvasElement,
    /// The whole map's discs, painted once.
    backdrop: HtmlCanvasElement,
    /// The films whose labels are in sight.
    in_view: RwSignal<Vec<usize>>,
    layout: RefCell<MapLayout>,
    palette: RefCell<Palette>,
    named: RefCell<Named>,
    camera: Cell<Camera>,
    highlight: Cell<Highlight>,
    is_frame_due: Cell<bool>,
    /// Each movement replaces it, which cancels the one before.
    settling: Cell<Option<Timeout>>,
    is_moving: Cell<bool>,
}

fn new_canvas() -> HtmlCanvasElement {
    document().create_element("canvas").expect("the tag is valid").unchecked_into()
}

fn density() -> f64 {
    window().device_pixel_ratio().clamp(1.0, 2.0)
}

impl Viewer {
    pub fn start(
        canvas: HtmlCanvasElement,
        data: Arc<MapData>,
        address: Address,
        in_view: RwSignal<Vec<usize>>,
    ) -> Rc<Self> {
        let viewer = Rc::new(Self {
            data,
            address,
            canvas,
            backdrop: new_canvas(),
            in_view,
            layout: RefCell::default(),
            palette: RefCell::default(),
            named: RefCell::default(),
            camera: Cell::new(Camera::WHOLE),
            highlight: Cell::default(),
            is_frame_due: Cell::new(false),
            settling: Cell::new(None),
            is_moving: Cell::new(false),
        });
        let found = address.get("film").and_then(|key: String| viewer.data.cards.iter().position(|it| it.key == key));
        viewer.highlight.set(Highlight { found, cluster: viewer.data.lit_cluster(address), hovered: None });
        let viewpoint = match ["x", "y", "zoom"].map(|name| address.get(name).filter(|it: &f64| it.is_finite())) {
            [Some(x), Some(y), Some(zoom)] => Some(Viewpoint { place: (x, y), zoom }),
            _ => None,
        };
        // The page, the discs and the labels each take a frame's work.
        viewer.set_busy(true);
        let started = viewer.clone();
        after_paint(Box::new(move || {
            let has_room = started.fit(viewpoint);
            let finish = move || {
                if has_room {
                    started.paint_and_describe();
                }
                started.set_busy(false);
            };
            Timeout::new(0, finish).forget();
        }));
        viewer
    }

    fn set_busy(&self, is_busy: bool) {
        let _ = self.canvas.set_attribute("aria-busy", &is_busy.to_string());
    }

    fn measure(&self) -> Point {
        (self.canvas.client_width().into(), self.canvas.client_height().into())
    }

    pub fn size(&self) -> Point {
        self.layout.borrow().size
    }

    pub fn shows_all(&self) -> bool {
        self.camera.get() == Camera::WHOLE
    }

    fn with_painter<T>(
        &self,
        context: CanvasRenderingContext2d,
        camera: Camera,
        paint: impl FnOnce(Painter) -> T,
    ) -> T {
        let (layout, palette) = (&*self.layout.borrow(), &*self.palette.borrow());
        paint(Painter { context, data: &self.data, layout, palette, camera, highlight: self.highlight.get() })
    }

    /// `None` while the whole map is shown.
    fn viewpoint(&self) -> Option<Viewpoint> {
        (!self.shows_all()).then(|| self.layout.borrow().viewpoint(self.camera.get()))
    }

    /// After a change of size, theme or chosen cluster.
    pub fn refit(&self) {
        if self.fit(self.viewpoint()) {
            self.paint_and_describe();
        }
    }

    /// Lays the map out and paints its backdrop. False if the canvas has no room.
    fn fit(&self, viewpoint: Option<Viewpoint>) -> bool {
        let size = self.measure();
        if size.0 < 1.0 || size.1 < 1.0 {
            return false;
        }
        self.layout.replace(MapLayout::new(&self.data.map, size));
        self.camera.set(viewpoint.map_or(Camera::WHOLE, |it| self.layout.borrow().camera_at(it)));
        self.palette.replace(Palette::of(&self.canvas, self.data.map.clusters.len()));
        self.with_painter(context_for(&self.backdrop, size, density()), Camera::WHOLE, |painter| {
            painter.paper(size);
            painter.discs(&painter.layout.visible(Camera::WHOLE));
        });
        true
    }

    fn paint(&self) {
        let (size, camera) = (self.size(), self.camera.get());
        let named = self.with_painter(context_for(&self.canvas, size, density()), camera, |painter| {
            let visible = painter.layout.visible(camera);
            painter.paper(size);
            if camera == Camera::WHOLE || self.is_moving.get() && visible.len() > MOST_MOVING_DISCS {
                let (x, y) = camera.to_screen((-size.0 / 2.0, -size.1 / 2.0), size);
                let (width, height) = (size.0 * camera.zoom, size.1 * camera.zoom);
                let _ = painter.context.draw_image_with_html_canvas_element_and_dw_and_dh(
                    &self.backdrop,
                    x,
                    y,
                    width,
                    height,
                );
            } else {
                painter.discs(&visible);
            }
            painter.annotate(&visible)
        });
        self.named.replace(named);
    }

    fn remember(&self) {
        let (viewpoint, highlight) = (self.viewpoint(), self.highlight.get());
        self.address.set("x", viewpoint.map(|it| format!("{:.1}", it.place.0)));
        self.address.set("y", viewpoint.map(|it| format!("{:.1}", it.place.1)));
        self.address.set("zoom", viewpoint.map(|it| format!("{:.4}", it.zoom)));
        self.address.set("film", highlight.found.map(|film| &self.data.cards[film].key));
        self.address.set("cluster", highlight.cluster);
    }

    /// The labels are also given as links, for keyboards and screen readers.
    fn paint_and_describe(&self) {
        self.paint();
        self.in_view.try_set(self.named.borrow().films.iter().flatten().take(LISTED_IN_VIEW).copied().collect());
    }

    fn repaint(self: &Rc<Self>) {
        if !self.is_frame_due.replace(true) {
            let viewer = self.clone();
            request_animation_frame(move || {
                viewer.is_frame_due.set(false);
                viewer.paint();
            });
        }
    }

    pub fn steer(self: &Rc<Self>, change: impl FnOnce(Camera, Point) -> Camera) {
        self.camera.set(change(self.camera.get(), self.size()));
        self.highlight.set(Highlight { hovered: None, ..self.highlight.get() });
        self.remember();
        self.is_moving.set(true);
        self.repaint();
        let viewer = Rc::downgrade(self);
        self.settling.set(Some(Timeout::new(SETTLING_MILLISECONDS, move || {
            if let Some(viewer) = viewer.upgrade() {
                viewer.is_moving.set(false);
                viewer.paint_and_describe();
            }
        })));
    }

    pub fn go_to(self: &Rc<Self>, film: usize) {
        let Some(centre) = self.layout.borrow().position(film) else { return };
        self.highlight.set(Highlight { found: Some(film), ..self.highlight.get() });
        let zoom = (self.data.cards.len() as f64 / FOUND_ZOOM_FILMS).sqrt().max(1.0) * 1.5;
        self.steer(|_, _| Camera { centre, zoom });
        let _ = self.canvas.focus();
    }

    /// Lights one cluster alone, or all of them.
    pub fn light(&self, cluster: Option<usize>) {
        self.highlight.set(Highlight { cluster, ..self.highlight.get() });
        self.camera.set(Camera::WHOLE);
        self.remember();
        self.refit();
        self.canvas.scroll_into_view_with_bool(false);
    }

    /// A label counts as its film.
    fn film_at(&self, point: Point, reach: f64) -> Option<usize> {
        let named = self.named.borrow();
        let labelled = named.labels.at(point).and_then(|label| named.films[label]);
        labelled.or_else(|| self.layout.borrow().film_at(self.camera.get(), point, reach))
    }

    pub fn hover(self: &Rc<Self>, point: Option<Point>, reach: f64) {
        let (hovered, highlight) = (point.and_then(|point| self.film_at(point, reach)), self.highlight.get());
        if hovered != highlight.hovered {
            self.highlight.set(Highlight { hovered, ..highlight });
            let _ = self.canvas.toggle_attribute_with_force("data-pointing", hovered.is_some());
            self.repaint();
        }
    }

    pub fn open(&self, point: Point, reach: f64) {
        if let Some(film) = self.film_at(point, reach) {
            let _ = window().location().set_hash(&Route::film(&self.data.cards[film].key).href());
        }
    }

    /// The whole map, at one size whatever the screen's.
    pub fn save_picture(&self) {
        let (canvas, size) = (new_canvas(), (PICTURE.0, PICTURE.1 + PICTURE_CAPTION));
        let (layout, highlight) = (
            MapLayout::new(&self.data.map, PICTURE),
            Highlight { cluster: self.highlight.get().cluster, ..Highlight::default() },
        );
        self.with_painter(context_for(&canvas, size, 2.0), Camera::WHOLE, |painter| {
            let (visible, painter) = (layout.visible(Camera::WHOLE), Painter { layout: &layout, highlight, ..painter });
            painter.paper(size);
            painter.discs(&visible);
            painter.annotate(&visible);
            painter.caption(PICTURE_CAPTION);
        });
        let save = Closure::once_into_js(|picture: Option<Blob>| {
            picture.into_iter().for_each(|picture| download_blob("matinee-map.png", picture.into()));
        });
        let _ = canvas.to_blob(save.unchecked_ref());
    }
}
