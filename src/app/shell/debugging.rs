//! Carries out the debugger's requests that replace the fight, and lets its level editor take it.

use super::Shell;
use crate::app::menus::MenuRequest;
use crate::app::storage::progress::Playthrough;
use crate::overlay::FileStatus;
use crate::sim::Setup;

impl Shell {
    pub(super) fn serve_debugger(&mut self) -> Result<(), String> {
        let Some(play) = &mut self.live.play else { return Ok(()) };
        let is_own = !play.network.is_guest();
        let resets = std::mem::take(&mut play.debug_controls.wants_reset) && is_own;
        if let Some(level) = play.debug_controls.start_level.take().filter(|_| is_own) {
            let Setup { player, player_count, difficulty, .. } = *play.session.sim.setup();
            let setup = Setup { player, player_count, difficulty, ..Setup::of(level) };
            // Like a run from the command line, a playtest overwrites no other run's checkpoint.
            let run = Box::new(Playthrough::from_command_line(&setup));
            self.handle_request(MenuRequest::Continue { setup, run })?;
        } else if resets && self.run.is_some() {
            self.handle_request(MenuRequest::Retry)?;
        }
        let is_watching = self.live.is_watching();
        let status = FileStatus { is_watching, errors: &self.live.errors, ..FileStatus::default() };
        let Some(play) = &mut self.live.play else { return Ok(()) };
        let notice =
            self.debugger.update_editor((&play.session.sim, status), &mut play.debug_controls);
        notice.into_iter().for_each(|notice| self.live.show_notice(notice.into()));
        Ok(())
    }
}
