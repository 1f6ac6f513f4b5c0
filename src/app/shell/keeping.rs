//! Gives each fight what outlasts a run, and stores what the player does to it.

use super::Shell;

impl Shell {
    /// However a fight has been started or restarted, this comes before its first tick.
    pub(super) fn prepare_new_fight(&mut self) -> Result<(), String> {
        let Some(play) = &mut self.live.play else { return Ok(()) };
        if !play.session.recorded().is_empty() {
            return Ok(());
        }
        if self.run.is_some() && play.is_own_run() {
            self.profile.kept.give_to(&mut play.session)?;
        }
        let problems = play.session.sim.take_extension_problems().into_iter();
        self.profile.messages.extend(problems.map(|it| format!("{it}, so it starts afresh")));
        Ok(())
    }

    pub(super) fn keep_profile(&mut self, seconds: f32) {
        let Some(play) = &self.live.play else { return };
        // A rewound fight has an older profile than the one that is stored.
        let is_rewound = play.is_debugger_driving() || play.session.has_undone_ticks;
        if self.run.is_some() && play.is_own_run() && !is_rewound {
            self.profile.kept.follow(&play.session.sim);
        }
        self.profile.kept.save_when_due(seconds, &mut self.profile.messages);
    }
}
