//! Opens a game in a window, for both `quillon play` and the Rust API.

use std::sync::Arc;

use super::play::hot_reload::LiveGame;
use super::shell::{OnlineOptions, Shell, ShellOptions};
use super::storage::profile::SaveFolders;
use super::window;
use crate::content::{Content, Files};
use crate::session::launch::{Recorder, StartOptions, crash, packed_game};
use crate::sim::Extensions;

/// Plays until the window is closed, and then saves the player's progress and the recording.
pub fn play_in_window(
    files: &Files,
    start_options: StartOptions,
    language: Option<String>,
    online: OnlineOptions,
    extensions: Extensions,
    mut recorder: Recorder,
) -> Result<(), String> {
    let has_debugger = packed_game().is_none();
    let mut shell = open_shell(files, start_options, language, online, extensions, has_debugger)?;
    let play = |shell: &mut Shell| window::run(shell, &mut |sim| recorder.tick(sim));
    let played = crash::catch(&mut shell, |shell| Some(&shell.live.play.as_ref()?.session), play);
    // Progress and the recording are saved even if the window failed or the game panicked.
    let last_fight = shell.close().filter(|session| session.sim.tick() > 0);
    let saved = last_fight.map_or(Ok(()), |session| recorder.close(&session));
    played.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(saved)
}

pub(super) fn open_shell(
    files: &Files,
    start_options: StartOptions,
    language: Option<String>,
    online: OnlineOptions,
    extensions: Extensions,
    has_debugger: bool,
) -> Result<Shell, String> {
    let shell_options = ShellOptions {
        skips_title: start_options.level.is_some(),
        has_debugger,
        find_save_folders: Box::new(SaveFolders::standard),
        language: language.clone(),
        online,
    };
    let start = move |content: Arc<Content>| {
        language.as_deref().map(|name| content.languages.find(name)).transpose()?;
        let mut session = start_options.start(content)?;
        session.sim.extend(&extensions);
        Ok(session)
    };
    Shell::new(LiveGame::open(files, Box::new(start))?, shell_options)
}
