//! Everything in the application except the window: the current fight, the menus and saving.

mod debugging;
mod draw;
mod dropping;
mod hardware;
mod input;
mod joining;
mod keeping;
mod menu_commands;
mod online;

use std::sync::Arc;

pub use online::OnlineOptions;

use super::drops::DroppedFiles;
use super::input::rumble::RumblePulse;
use super::input::triggers::Triggers;
use super::input::twin_pads::TwinPads;
use super::menus::character_select::CharacterSelect;
use super::menus::{MenuRequest, MenuScreen, MenuStack, make_room_for_title};
use super::play::hot_reload::LiveGame;
use super::play::network::Network;
use super::play::{MAX_FRAME_SECONDS, SimulatedTick};
use super::storage::profile::{Profile, SaveFolders};
use super::storage::progress::Playthrough;
use super::storage::settings::Settings;
use crate::audio::VoiceInfo;
use crate::content::{Content, MAX_LOCAL_PLAYERS};
use crate::fx::Sound;
use crate::overlay::{Debugger, TickKind};
use crate::platform::IS_BROWSER;
use crate::scene::Frame;
use crate::session::{InputSource, Session};
use crate::sim::{Outcome, Setup, Sim};

/// Seconds from the end of a fight until the defeat or results screen opens.
const END_SCREEN_DELAY: f32 = 1.8;
/// Seconds from the end of the attract-mode fight behind the title screen until it restarts.
const ATTRACT_RESTART_DELAY: f32 = 4.0;
const FADE_IN_SECONDS: f32 = 0.5;
/// The attract-mode fight is quieter, so that it does not drown the title music.
const ATTRACT_VOLUME: f32 = 0.35;

/// Finds the folders for a game's `save_folder`.
pub type FindSaveFolders = Box<dyn Fn(&str) -> Option<SaveFolders>>;

pub struct ShellOptions {
    /// Whether to go straight to the fight, because a level was named at launch.
    pub skips_title: bool,
    /// A packed game has no debugger.
    pub has_debugger: bool,
    pub find_save_folders: FindSaveFolders,
    /// Replaces the language in the player's settings, for this run only.
    pub language: Option<String>,
    pub online: OnlineOptions,
}

/// The content and settings that the devices' bindings were last built from.
struct AppliedSettings {
    content: Arc<Content>,
    settings: Settings,
    /// Those of the people.
    numbers: Vec<usize>,
}

pub struct Shell {
    pub live: LiveGame,
    pub menus: MenuStack,
    /// The choice that each person has open, by number. `menus` covers them.
    pub offers: [MenuStack; MAX_LOCAL_PLAYERS],
    /// It covers `menus`, which stay open under it.
    pub select: Option<CharacterSelect>,
    pub profile: Profile,
    pub debugger: Debugger,
    pub drops: DroppedFiles,
    pub online: online::Online,
    /// Without a debugger, F1 does nothing and no rewind snapshots are taken.
    pub has_debugger: bool,
    /// The playing sounds, for the debugger. It is `None` if that is closed or there is no sound
    /// device.
    pub voices: Option<Vec<VoiceInfo>>,
    pub has_quit: bool,
    /// The opacity of the black fade, which goes from 1 to 0 as a fight begins.
    pub fade_opacity: f32,
    /// `None` on the title screen.
    pub run: Option<Playthrough>,
    skips_title: bool,
    /// The setup requested at launch. Its player and seed apply to every fight.
    launch_setup: Option<Setup>,
    /// The most recently replaced fight, not counting attract mode.
    last_fight: Option<Session>,
    find_save_folders: FindSaveFolders,
    applied: Option<AppliedSettings>,
    has_focus: bool,
    triggers: Triggers,
    twin_pads: TwinPads,
    /// The person who last pressed something in `menus`, or `None` for a device that nobody has.
    menu_operator: Option<usize>,
    failures: draw::FailureTimer,
}

impl Shell {
    pub fn new(live: LiveGame, options: ShellOptions) -> Result<Self, String> {
        let ShellOptions { skips_title, has_debugger, find_save_folders, language, online } =
            options;
        let (menus, profile, debugger) = Default::default();
        let mut shell = Self {
            live,
            menus,
            offers: Default::default(),
            select: None,
            profile,
            debugger,
            drops: DroppedFiles::default(),
            online: online::Online { options: online, ..Default::default() },
            has_debugger,
            voices: None,
            has_quit: false,
            fade_opacity: 0.0,
            run: None,
            skips_title,
            launch_setup: None,
            last_fight: None,
            find_save_folders,
            applied: None,
            has_focus: false,
            triggers: Triggers::default(),
            twin_pads: TwinPads::default(),
            menu_operator: None,
            failures: draw::FailureTimer::default(),
        };
        shell.profile.launch_language = language;
        shell.process_input()?;
        Ok(shell)
    }

    /// Saves the profile, and returns the last fight that was not attract mode.
    pub fn close(mut self) -> Option<Session> {
        self.leave_fight();
        self.profile.save();
        self.show_profile_messages();
        let play = self.live.play.filter(|play| self.run.is_some() && !play.network.is_guest());
        play.map(|play| play.session).or(self.last_fight)
    }

    /// Advances by `seconds` of real time. `on_tick` is called once for each new tick: not in
    /// attract mode, and not when the debugger replays a tick.
    pub fn advance(
        &mut self,
        seconds: f32,
        mut on_tick: impl FnMut(&Sim),
    ) -> Result<Frame, String> {
        let seconds = seconds.min(MAX_FRAME_SECONDS);
        let was_partial = self.live.is_partial();
        self.live.poll()?;
        if was_partial && !self.live.is_partial() {
            self.launch_setup = None;
        }
        self.live.age_notice(seconds);
        self.process_input()?;
        if !self.live.is_partial() {
            self.follow_join_hold(seconds);
            self.serve_debugger()?;
        }
        self.serve_drops()?;
        self.prepare_new_fight()?;
        self.advance_menus(seconds);
        let (sent, is_paused) = (self.send_menu_commands(), self.is_paused());
        let Self { live: LiveGame { play: Some(play), .. }, profile, run, .. } = self else {
            return Ok(Frame::default());
        };
        self.fade_opacity = (self.fade_opacity - seconds / FADE_IN_SECONDS).max(0.0);
        let (saves_progress, had_diverged) =
            (play.is_own_run(), play.session.hash_check.differs_at.is_some());
        self.debugger.slot = play.session.sim.slot_of(play.viewer());
        if !is_paused || sent.is_any {
            // A paused fight takes one tick for a command, so that the menu can show its result.
            play.debug_controls.pending_steps += u32::from(is_paused);
            play.has_rumble = saves_progress && run.is_some();
            play.advance(if is_paused { 0.0 } else { seconds }, |SimulatedTick { sim, kind }| {
                self.debugger.tick(sim, kind);
                let Some(run) = run.as_mut().filter(|_| kind == TickKind::Live) else { return };
                on_tick(sim);
                if saves_progress {
                    profile.progress.on_tick(run, sim);
                }
            });
        }
        if is_paused || run.is_none() {
            play.keep_guests_waiting(seconds);
        }
        self.failures.follow(play.session.failures().len(), seconds);
        if !self.menus.navigation.is_holding(play.people.input(self.menu_operator)) {
            profile.save();
        }
        if let Some(difference) = play.session.hash_check.difference().filter(|_| !had_diverged) {
            self.live.show_notice(difference);
        }
        self.follow_match()?;
        self.follow_fight_in_menus(sent);
        self.keep_profile(seconds);
        self.handle_outcome()?;
        Ok(self.frame())
    }

    /// Whether the menus stop the fight's clock. Nothing else decides that.
    fn is_paused(&self) -> bool {
        self.menus.interrupts_fight()
            && self.live.play.as_ref().is_none_or(|play| !play.network.has_remote_players())
    }

    fn is_any_menu_open(&self) -> bool {
        self.menus.is_open() || self.offers.iter().any(MenuStack::is_open)
    }

    /// Applies changes to the game's files and the player's settings. On the first call with a
    /// loaded game, it also opens the title screen or starts the run.
    fn sync_content_and_settings(&mut self) -> Result<(), String> {
        let Some(play) = &mut self.live.play else { return Ok(()) };
        play.takes_snapshots = self.has_debugger;
        let (content, before) = (play.session.sim.content().clone(), self.applied.as_ref());
        let folder = &content.identity.save_folder;
        if before.is_none_or(|last| last.content.identity.save_folder != *folder) {
            let language = self.profile.launch_language.take();
            let hardware = std::mem::take(&mut self.profile.hardware);
            self.profile = Profile::open((self.find_save_folders)(folder));
            (self.profile.launch_language, self.profile.hardware) = (language, hardware);
        } else if let Some(last) = before.filter(|last| last.settings != self.profile.settings) {
            for person in play.people.all_mut() {
                let [before, now] = [&last.settings, &self.profile.settings];
                if before.of(person.number).rumble() != now.of(person.number).rumble() {
                    person.pulse = Some(RumblePulse::HIT_TAKEN);
                }
            }
        }
        let settings = &self.profile.settings;
        let numbers: Vec<_> = play.people.all().iter().map(|person| person.number).collect();
        if before.is_none_or(|last| {
            !Arc::ptr_eq(&last.content, &content)
                || last.settings != *settings
                || last.numbers != numbers
        }) {
            play.people.set_bindings(|number| settings.of(number).bindings(&content.bindings));
            self.applied = Some(AppliedSettings { content, settings: settings.clone(), numbers });
        }
        if self.launch_setup.is_none() {
            let launch_setup = self.launch_setup.insert(play.session.first().clone()).clone();
            match play.is_own_run() && !self.skips_title && !launch_setup.has_checkpoint() {
                true => self.handle_request(MenuRequest::Title)?,
                false => self.run = Some(Playthrough::from_command_line(&launch_setup)),
            }
            if let Some(invite) = self.online.options.join.take() {
                self.join(&invite)?;
            }
        }
        self.update_menu_users();
        self.show_profile_messages();
        Ok(())
    }

    /// Saves whatever is waiting for its turn, because a hidden page can be closed with no warning.
    pub fn save_now(&mut self) {
        // The run goes on, but an endless level's score so far is kept as if it had been left.
        let play = self.live.play.as_ref().filter(|play| IS_BROWSER && play.is_own_run());
        if let (Some(play), Some(mut run)) = (play, self.run.clone()) {
            self.profile.progress.abandon(&mut run, &play.session.sim);
        }
        self.profile.kept.synchronise(&mut self.profile.messages);
        self.profile.save();
    }

    fn show_profile_messages(&mut self) {
        for message in std::mem::take(&mut self.profile.messages) {
            tracing::warn!("{message}");
            self.live.show_notice(message);
        }
    }

    fn handle_outcome(&mut self) -> Result<(), String> {
        let is_in_menu = self.is_any_menu_open();
        let Some(play) = &mut self.live.play else { return Ok(()) };
        let (sim, seconds) = (&play.session.sim, play.seconds_since_outcome);
        match &self.run {
            None if seconds > ATTRACT_RESTART_DELAY => {
                let seed = play.session.first().seed.wrapping_add(1);
                let next = Setup { seed, ..Setup::of(sim.content().start) };
                play.begin(Session::new(sim.content().clone(), next, InputSource::Bot)?);
                self.fade_opacity = 1.0;
            }
            // A reload or a rewind may have undone the ending.
            Some(_) if self.menus.shows_end_screen() && sim.outcome() == Outcome::Running => {
                self.menus.show(None);
            }
            Some(run) if seconds > END_SCREEN_DELAY && !is_in_menu && !self.debugger.is_open => {
                let is_decided_match = sim.round().is_some() && sim.winner().is_some();
                let has_won = play.outcome() == Outcome::Won;
                self.menus.show(Some(match has_won || sim.level().endless || is_decided_match {
                    true => {
                        let first = if play.network.is_guest() { sim.setup() } else { &run.first };
                        MenuScreen::Results { first: first.clone(), is_record: run.set_record }
                    }
                    false => MenuScreen::Defeat,
                }));
            }
            _ => {}
        }
        Ok(())
    }

    fn leave_fight(&mut self) {
        self.profile.kept.synchronise(&mut self.profile.messages);
        let human_play = self.live.play.as_ref().filter(|play| play.is_own_run());
        if let (Some(play), Some(run)) = (human_play, &mut self.run) {
            self.profile.progress.abandon(run, &play.session.sim);
        }
    }

    fn handle_request(&mut self, request: MenuRequest) -> Result<(), String> {
        if let MenuRequest::Online(request) = request {
            self.handle_online(request);
            return Ok(());
        }
        self.leave_fight();
        let (Some(play), Some(launch_setup)) = (&mut self.live.play, &self.launch_setup) else {
            return Ok(());
        };
        let was_guest = play.network.is_guest();
        let content =
            if was_guest { play.go_offline() } else { play.session.sim.content().clone() };
        // With no seed given, the time that the player spent in the menu serves as a random one.
        let seed =
            if launch_setup.seed == 0 { play.session.sim.tick().into() } else { launch_setup.seed };
        let with_launch_options = |setup: Setup| Setup {
            player: launch_setup.player,
            seed,
            difficulty: setup.difficulty.or(launch_setup.difficulty),
            ..setup
        };
        (self.fade_opacity, self.offers) = (1.0, Default::default());
        if self.select.take().is_some() {
            play.people.set_gathering(false);
        }
        let (setup, run) = match request {
            MenuRequest::Quit => {
                self.run.take_if(|_| was_guest);
                self.has_quit = true;
                return Ok(());
            }
            MenuRequest::Players | MenuRequest::Online(_) => return Ok(()),
            MenuRequest::Retry => {
                self.menus.show(None);
                return play.retry();
            }
            MenuRequest::Title => (Setup::of(content.start), None),
            MenuRequest::Start { setup, overwritten } => {
                let setup = with_launch_options(setup);
                let mut run = Playthrough::new(&setup);
                run.replaces = overwritten.map(|checkpoint| *checkpoint);
                (setup, Some(run))
            }
            MenuRequest::Continue { setup, run } => (with_launch_options(setup), Some(*run)),
        };
        let (setup, sources) = match run {
            Some(_) => {
                let (least, is_hosting) = (launch_setup.player_count, play.network.is_online());
                joining::seat_people(&content, setup, &play.people, least, is_hosting)
            }
            None => (setup, vec![InputSource::Bot]),
        };
        let last = play.begin(Session::with_sources(content, setup, sources)?);
        if let Network::Host(hosting) = &mut play.network {
            hosting.host.is_in_menus = run.is_none();
            hosting.parked = run.is_none().then(|| last.fork());
        }
        if std::mem::replace(&mut self.run, run).is_some() && !was_guest {
            self.last_fight = Some(last);
        }
        self.menus.show(self.run.is_none().then_some(MenuScreen::Title));
        Ok(())
    }

    fn frame(&mut self) -> Frame {
        let Some(play) = &mut self.live.play else { return Frame::default() };
        play.scene.accessibility = self.profile.settings.display.accessibility();
        // The debugger's gizmos and picking know only one camera.
        play.scene.shows_first_view_only = self.debugger.is_open;
        let mut frame = play.frame();
        if play.may_reframe() {
            self.debugger.fit_camera(&mut frame.camera);
        }
        self.debugger.add_previews(&mut frame);
        if self.run.is_none() && !self.debugger.is_editing() {
            make_room_for_title(&mut frame.camera);
            frame.music = play.session.sim.content().menus.music.or(frame.music);
            frame.sounds.iter_mut().for_each(|sound| sound.volume *= ATTRACT_VOLUME);
        }
        if self.is_paused() {
            frame.effects.loops.clear();
        }
        for menus in self.offers.iter_mut().chain([&mut self.menus]) {
            frame.sounds.extend(menus.sounds.drain(..).map(|cue| Sound::new(cue, None)));
        }
        frame
    }
}
