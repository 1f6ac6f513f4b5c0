//! What a page calls to run a game. The page's side is in `web/`.

mod console;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlCanvasElement;

use super::launch::open_shell;
use super::shell::OnlineOptions;
use super::window;
use crate::content::files::{MemoryFolder, decode_text};
use crate::content::{Files, Loaded};
use crate::platform::page;
use crate::render::prepare_device;
use crate::session::launch::{StartOptions, load_failure, load_uncached};
use crate::sim::{Extensions, Outcome, Sim};

/// What a link can ask for, as the command line's options of the same names do.
#[derive(Deserialize)]
struct Options {
    level: Option<String>,
    player: Option<String>,
    seed: Option<String>,
    difficulty: Option<String>,
    checkpoint: Option<String>,
    language: Option<String>,
    join: Option<String>,
    bot: Option<String>,
    spectate: Option<String>,
    events: Option<String>,
    /// Other sites add their own to a link, so these are no error.
    #[serde(flatten)]
    unknown: BTreeMap<String, String>,
}

impl Options {
    fn parse(json: &str) -> Result<Self, String> {
        let options: Self = serde_json::from_str(json).map_err(|error| error.to_string())?;
        options.unknown.keys().for_each(|name| tracing::warn!("the link's `{name}` is no option"));
        Ok(options)
    }

    fn start_options(&self) -> Result<StartOptions, String> {
        let seed = self.seed.as_deref().map(str::parse).transpose();
        Ok(StartOptions {
            level: self.level.clone(),
            player: self.player.clone(),
            seed: seed.map_err(|_| "the seed in this link is not a whole number")?,
            difficulty: self.difficulty.clone(),
            checkpoint: self.checkpoint.clone(),
            bot: self.bot.is_some(),
            ..StartOptions::default()
        })
    }
}

#[wasm_bindgen]
pub struct Runtime(MemoryFolder);

#[wasm_bindgen]
impl Runtime {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console::install();
        Self(MemoryFolder::default())
    }

    pub fn unpack(&self, archive: &[u8], is_last: bool) -> Result<(), String> {
        self.0.unpack(archive, is_last)
    }

    /// It grows with every edit.
    pub fn revision(&self) -> u64 {
        self.0.revision()
    }

    #[wasm_bindgen(js_name = dataFiles)]
    pub fn data_files(&self) -> Vec<String> {
        self.files().walk("data")
    }

    #[wasm_bindgen(js_name = readText)]
    pub fn read_text(&self, path: &str) -> Result<String, String> {
        decode_text(&self.files().read(path)?)
    }

    /// The running game reloads on its next frame.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        self.files().write(path, bytes).map_err(|error| error.to_string())
    }

    /// Returns once the game has started, and leaves it running.
    pub async fn play(
        &self,
        canvas: HtmlCanvasElement,
        options: String,
        has_debugger: bool,
    ) -> Result<(), String> {
        let options = Options::parse(&options)?;
        let start = options.start_options()?;
        let join = options.join.as_deref().map(str::parse).transpose()?;
        let online = OnlineOptions { listen: None, join, is_spectator: options.spectate.is_some() };
        prepare_device().await?;
        let (files, extensions) = (self.files(), Extensions::default());
        let shell = open_shell(&files, start, options.language, online, extensions, has_debugger)?;
        let on_tick = move |sim: &Sim| {
            for event in sim.report().events.iter().filter(|_| options.events.is_some()) {
                page::log(&event.to_json(sim.tick(), sim.content()).to_string());
            }
        };
        // The game lasts as long as the page.
        window::spawn(Box::leak(Box::new(shell)), Box::leak(Box::new(on_tick)), canvas)
    }

    /// Runs a fight with no window, and says in JSON how it ends, so that platforms can be compared.
    pub fn simulate(&self, options: &str, tick_limit: u32) -> Result<String, String> {
        let Loaded { content, problems } = load_uncached(&self.files());
        let content = Arc::new(content.ok_or_else(|| load_failure(&problems))?);
        let mut session = Options::parse(options)?.start_options()?.start(content)?;
        while session.sim.tick() < tick_limit && session.sim.outcome() == Outcome::Running {
            session.step([]);
        }
        let (sim, state_hash) = (&session.sim, format!("{:016x}", session.sim.state_hash()));
        Ok(json!({ "outcome": sim.outcome(), "ticks": sim.tick(), "state_hash": state_hash })
            .to_string())
    }

    fn files(&self) -> Files {
        Files::Memory(self.0.clone())
    }
}
