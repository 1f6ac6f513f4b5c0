//! Passes dropped files on to be imported, and starts the fight in which to try one.

use winit::event::WindowEvent;

use super::Shell;
use crate::app::menus::MenuRequest;
use crate::app::storage::progress::Playthrough;
use crate::import::Trial;
use crate::sim::{Seat, Setup};

impl Shell {
    /// A packed game has no debugger, and its files are not its player's to change.
    pub fn on_file_event(&mut self, event: &WindowEvent) {
        match event {
            _ if !self.has_debugger => {}
            WindowEvent::HoveredFile(_) => self.drops.is_hovering = true,
            WindowEvent::HoveredFileCancelled => self.drops.is_hovering = false,
            WindowEvent::DroppedFile(path) => {
                self.drops.is_hovering = false;
                self.drops.add(path.clone());
            }
            _ => {}
        }
    }

    /// Whether the debugger or the panel of imports is open, and so has the pointer.
    pub fn shows_tools(&self) -> bool {
        self.debugger.is_open || self.drops.is_open()
    }

    pub(super) fn serve_drops(&mut self) -> Result<(), String> {
        self.drops.poll(&self.live.files);
        // A guest's fight is the host's to choose, and lacks what has been imported here.
        let play = self.live.play.as_ref().filter(|play| !play.network.is_guest());
        let (Some(Trial { level, player }), Some(play), Some(launch_setup)) =
            (self.drops.wanted_trial.take(), play, &mut self.launch_setup)
        else {
            return Ok(());
        };
        let content = play.session.sim.content();
        let level = level.and_then(|name| content.find("level", &content.levels, &name).ok());
        let player = player.and_then(|name| content.find("", &content.characters, &name).ok());
        let player = player.or(launch_setup.player);
        let setup = Setup { player, ..Setup::of(level.unwrap_or(content.start)) };
        // This takes the place of any character that the first player has chosen in the menus.
        let setup = setup.with_roster(&[Some(Seat { character: player, team: None })]);
        // Like a run from the command line, a trial overwrites no other run's checkpoint.
        let run = Box::new(Playthrough::from_command_line(&setup));
        // Every fight gets the launch's player, so that is replaced for this one fight.
        let usual_player = std::mem::replace(&mut launch_setup.player, player);
        let started = self.handle_request(MenuRequest::Continue { setup, run });
        self.launch_setup.iter_mut().for_each(|setup| setup.player = usual_player);
        started
    }
}
