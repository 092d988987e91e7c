//! The workshop: the host's own mods and games, and all that a page asks about one while it is being written.
//!
//! The routes under `desk/` read and write files. Those under `workshop/` change nothing, so a browser runs them in a
//! worker that it may stop at any moment.

mod arrival;
mod desk;
mod draft;
mod help;
mod measuring;
mod sharing;
mod starters;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::author::editor::{Editor, Groundwork};
use crate::protocol::{AtPlace, Refusal, Reply};
use crate::shelf::{Desk, Request, Store};
use crate::study::Study;
pub use draft::MISTAKE;

pub struct Workshop {
    desk: Arc<dyn Desk>,
    /// Held from looking at a file until it is written.
    writing: Mutex<()>,
    /// The last analysis, with a hash of the draft that it was of.
    last: Mutex<Option<(u64, Arc<Editor>)>>,
    groundwork: Arc<Groundwork>,
    /// The last few measurements that are not being played at this moment, each with its number.
    studies: Mutex<VecDeque<(u32, Study)>>,
}

impl Workshop {
    pub fn new(desk: Arc<dyn Desk>) -> Self {
        Self {
            desk,
            writing: Mutex::default(),
            last: Mutex::default(),
            groundwork: Arc::default(),
            studies: Mutex::default(),
        }
    }

    /// Gives JSON, or none if the route is not one of these.
    pub fn handle(&self, route: &str, body: &[u8]) -> Option<Reply<String>> {
        let _writing = route.starts_with("desk/").then(|| self.writing.lock().unwrap_or_else(PoisonError::into_inner));
        Some(match route {
            "desk/list" => answer(body, |_: serde_json::Value| Ok(self.works())),
            "desk/open" => answer(body, |AtPlace { place }| self.open(&place)),
            "desk/save" => answer(body, |file| self.save(file)),
            "desk/unfold" => answer(body, |AtPlace { place }| self.unfold(&place)),
            "desk/remove" => answer(body, |AtPlace { place }| self.remove(&place)),
            "desk/import" => answer(body, |origin| self.import(origin)),
            "workshop/starters" => answer(body, |_: serde_json::Value| Ok(self.starters())),
            "workshop/starter" => answer(body, |asked| self.starter(&asked)),
            "workshop/edit" => answer(body, draft::edit),
            "workshop/check" => answer(body, |asked| self.check(&asked)),
            "workshop/table" => answer(body, |asked| self.table(&asked)),
            "workshop/hover" => answer(body, |asked| self.at_caret(&asked, Editor::hover)),
            "workshop/complete" => answer(body, |asked| self.at_caret(&asked, Editor::completions)),
            "workshop/definition" => answer(body, |asked| self.at_caret(&asked, help::definition)),
            "workshop/tests" => answer(body, |draft| self.tests(&draft)),
            "workshop/laboratory" => answer(body, |draft| self.laboratory(&draft)),
            "workshop/measure" => answer(body, |asked| self.measure(&asked)),
            "workshop/experiment" => answer(body, |asked| self.experiment(&asked)),
            "workshop/print" => answer(body, |asked| self.print(&asked)),
            "workshop/share" => answer(body, |draft| self.share(&draft)),
            "workshop/preview" => answer(body, |origin| self.preview(origin)),
            _ => return None,
        })
    }

    /// The rules of one of the host's works.
    pub fn request(&self, place: &str) -> Reply<Request> {
        self.root(place).map(|_| draft::request(place))
    }

    fn store(&self) -> Arc<dyn Store> {
        self.desk.clone()
    }
}

fn answer<In: DeserializeOwned, Out: Serialize>(body: &[u8], work: impl FnOnce(In) -> Reply<Out>) -> Reply<String> {
    serde_json::to_string(&work(Refusal::reading(body)?)?).map_err(Refusal::broken)
}
