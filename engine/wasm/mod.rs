//! The engine of the static site: a [`Service`] whose files are in memory. web/site runs it in a worker, lends it a
//! clock, and keeps its files in the browser.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::protocol::Secret;
use crate::session::{Call, MemoryStorage, Post, Service, Setup, Surroundings, Work};
use crate::shelf::{Desk, MemoryDesk, Request, Store, with_slashes};

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Arc<MemoryDesk>);

#[wasm_bindgen]
pub struct Engine {
    service: Service,
    woken: Arc<Woken>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// As in HTTP.
    pub status: u16,
    /// JSON, or why not.
    pub text: String,
    /// Whether the asker would rather wait until a game is woken.
    pub is_old: bool,
}

#[derive(Default)]
struct Woken(Mutex<Vec<String>>);

impl Surroundings for Woken {
    fn random(&self) -> u128 {
        let mut bytes = [0; 16];
        // Every browser that runs WebAssembly has this source.
        let _ = getrandom::fill(&mut bytes);
        u128::from_le_bytes(bytes)
    }

    fn wake(&self, game: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(game.to_owned());
    }

    /// Everybody is at this one browser.
    fn post(&self, _: &str, _: Post) {}
}

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts in a file as the browser kept it, or with no bytes takes one out.
    pub fn restore(&self, path: &str, bytes: Option<Vec<u8>>) {
        let _ = bytes.map_or_else(|| self.0.set_aside(Path::new(path)), |bytes| self.0.write(Path::new(path), &bytes));
        self.0.take_changed();
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.read(Path::new(path)).ok()
    }

    /// The paths that have been written or removed since this was last asked.
    pub fn changed(&self) -> Vec<String> {
        self.0.take_changed().iter().map(|path| with_slashes(path)).collect()
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(files: &Files, key: &str) -> Result<Engine, JsError> {
        let key = Secret::parse(key).ok_or_else(|| JsError::new("a key is 32 hexadecimal digits"))?;
        let (storage, woken) = (Arc::new(MemoryStorage(files.0.clone())), Arc::<Woken>::default());
        let setup = Setup { key, storage, store: files.0.clone(), offered: Request::default() };
        Ok(Self { service: Service::new(setup, woken.clone())?.0, woken })
    }

    pub fn call(&self, route: &str, secret: &str, body: &str, is_repeat: bool, now: f64) -> Answer {
        match self.service.handle(Call { route, secret, body: body.as_bytes(), is_repeat }, now as u64) {
            Ok(response) => Answer { status: 200, text: response.json, is_old: response.is_old },
            Err(refusal) => Answer { status: refusal.status, text: refusal.message, is_old: false },
        }
    }

    /// The games that have changed since this was last asked, and may have work to do.
    pub fn woken(&self) -> Vec<String> {
        std::mem::take(&mut self.woken.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Does a little of what a game does without people. Gives the time at which it has more to do, if ever.
    pub fn work(&self, game: &str, now: f64) -> Option<f64> {
        match self.service.work(game, || now as u64) {
            Work::Now => Some(now),
            Work::At(time) => Some(time as f64),
            Work::Done => None,
        }
    }

    pub fn sweep(&self, now: f64) {
        self.service.sweep(now as u64);
    }
}
