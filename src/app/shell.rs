//! The whole game but for its window: which fight is on, whether a menu is over it, and what is saved.

mod input;

use std::sync::Arc;

use super::front::{Front, Request, Screen, make_room_for_title};
use super::live::Live;
use super::play::LONGEST_FRAME;
use super::profile::{Folders, Profile};
use super::progress::Run;
use super::rumble::Pulse;
use super::settings::Settings;
use crate::audio::Heard;
use crate::content::Content;
use crate::fx::Sound;
use crate::overlay::{Debugger, Pass};
use crate::scene::Frame;
use crate::session::{InputSource, Session};
use crate::sim::{Outcome, Setup, Sim};

/// Seconds from the end of a fight until its screen opens, and until the title's starts again.
const VERDICT_DELAY: f32 = 1.8;
const ENCORE_DELAY: f32 = 4.0;
const FADE_IN: f32 = 0.5;
/// The title's fight must not drown its music.
const BACKDROP_VOLUME: f32 = 0.35;

/// Finds where a game of some `save_folder` keeps its files.
pub type Locate = Box<dyn Fn(&str) -> Option<Folders>>;

pub struct Shell {
    pub live: Live,
    pub front: Front,
    pub profile: Profile,
    pub debugger: Debugger,
    /// A packed game has none.
    pub has_debugger: bool,
    /// For the debugger, while it is open and there is a sound device.
    pub voices: Option<Vec<Heard>>,
    pub has_quit: bool,
    /// How dark the picture is, from 1 as a fight begins to 0.
    pub darkness: f32,
    /// `None` at the title.
    pub run: Option<Run>,
    /// The command line named a level, so the title is skipped.
    names_level: bool,
    /// What the command line asked for. Its player and seed hold for every fight.
    asked: Option<Setup>,
    /// The last one that was not the title's, once that has replaced it.
    last_fight: Option<Session>,
    locate: Locate,
    /// What the devices' bindings were last made from.
    followed: Option<(Arc<Content>, Settings)>,
    has_focus: bool,
    pulse: Option<Pulse>,
}

impl Shell {
    pub fn new(live: Live, names_level: bool, locate: Locate) -> Result<Self, String> {
        let (front, profile, debugger) = Default::default();
        let mut shell = Self {
            live,
            front,
            profile,
            debugger,
            has_debugger: true,
            voices: None,
            has_quit: false,
            darkness: 0.0,
            run: None,
            names_level,
            asked: None,
            last_fight: None,
            locate,
            followed: None,
            has_focus: false,
            pulse: None,
        };
        shell.react()?;
        Ok(shell)
    }

    /// Saves, and returns the last fight that was not the title's.
    pub fn close(mut self) -> Option<Session> {
        self.leave_fight();
        self.profile.save();
        self.pass_on_messages();
        self.run.and(self.live.play).map(|play| play.session).or(self.last_fight)
    }

    /// Lets `seconds` of real time pass. `on_tick` sees every tick but the title's, and not again
    /// when the debugger replays it.
    pub fn advance(
        &mut self,
        seconds: f32,
        mut on_tick: impl FnMut(&Sim),
    ) -> Result<Frame, String> {
        let seconds = seconds.min(LONGEST_FRAME);
        self.live.poll()?;
        self.live.age_notice(seconds);
        self.react()?;
        let resets = self.live.play.as_mut().map(|play| std::mem::take(&mut play.transport.resets));
        if resets == Some(true) && self.run.is_some() {
            self.serve(Request::Retry)?;
        }
        let Self { live: Live { play: Some(play), .. }, front, profile, run, pulse, .. } = self
        else {
            return Ok(Frame::default());
        };
        front.pass_time(seconds, &play.devices, (&play.session.sim, profile));
        self.darkness = (self.darkness - seconds / FADE_IN).max(0.0);
        let (counts, had_strayed) =
            (is_own_play(&play.session), play.session.hash_check.differs_at.is_some());
        if !front.stops_time() {
            play.advance(seconds, |(sim, pass)| {
                self.debugger.tick(sim, pass);
                let Some(run) = run.as_mut().filter(|_| pass == Pass::First) else { return };
                on_tick(sim);
                if counts {
                    profile.progress.follow(run, sim);
                    *pulse = Pulse::of(sim).or(*pulse);
                }
            });
        }
        if !front.steering.is_holding(&play.devices) {
            profile.save();
        }
        if let Some(difference) = play.session.hash_check.difference().filter(|_| !had_strayed) {
            self.live.tell(difference);
        }
        self.follow_verdict()?;
        Ok(self.frame())
    }

    /// With the game's files and the player's settings.
    fn catch_up(&mut self) -> Result<(), String> {
        let Some(play) = &mut self.live.play else { return Ok(()) };
        let (content, before) = (play.session.sim.content().clone(), self.followed.as_ref());
        let folder = &content.identity.save_folder;
        if before.is_none_or(|(last, _)| last.identity.save_folder != *folder) {
            self.profile = Profile::open((self.locate)(folder));
        } else if before.is_some_and(|(_, last)| last.rumble() != self.profile.settings.rumble()) {
            self.pulse = Some(Pulse::WOUND);
        }
        let settings = &self.profile.settings;
        if before.is_none_or(|last| !Arc::ptr_eq(&last.0, &content) || last.1 != *settings) {
            play.devices.bindings = settings.bindings(&content.bindings);
            self.followed = Some((content, settings.clone()));
        }
        if self.asked.is_none() {
            let asked = self.asked.insert(play.session.first().clone()).clone();
            match is_own_play(&play.session) && !self.names_level && asked.checkpoint.is_none() {
                true => self.serve(Request::Title)?,
                false => self.run = Some(Run::trial(&asked)),
            }
        }
        self.pass_on_messages();
        Ok(())
    }

    fn pass_on_messages(&mut self) {
        for message in std::mem::take(&mut self.profile.messages) {
            tracing::warn!("{message}");
            self.live.tell(message);
        }
    }

    fn follow_verdict(&mut self) -> Result<(), String> {
        let Some(play) = &mut self.live.play else { return Ok(()) };
        let (sim, seconds) = (&play.session.sim, play.since_verdict);
        match &self.run {
            None if seconds > ENCORE_DELAY => {
                let seed = play.session.first().seed.wrapping_add(1);
                let next = Setup { seed, ..Setup::of(sim.content().start) };
                play.begin(Session::new(sim.content().clone(), next, InputSource::Bot)?);
                self.darkness = 1.0;
            }
            // A reload, or the debugger, may have taken the ending back.
            Some(_) if self.front.shows_ending() && sim.outcome() == Outcome::Running => {
                self.front.show(None);
            }
            Some(run)
                if seconds > VERDICT_DELAY && !self.front.is_open() && !self.debugger.is_open =>
            {
                self.front.show(Some(match sim.outcome() == Outcome::Won || sim.level().endless {
                    true => Screen::Results { first: run.first.clone(), is_record: run.set_record },
                    false => Screen::Defeat,
                }));
            }
            _ => {}
        }
        Ok(())
    }

    fn leave_fight(&mut self) {
        let own = self.live.play.as_ref().filter(|play| is_own_play(&play.session));
        if let (Some(play), Some(run)) = (own, &mut self.run) {
            self.profile.progress.abandon(run, &play.session.sim);
        }
    }

    fn serve(&mut self, request: Request) -> Result<(), String> {
        self.leave_fight();
        let (Some(play), Some(asked)) = (&mut self.live.play, &self.asked) else { return Ok(()) };
        let content = play.session.sim.content().clone();
        // How long the player took to choose is as good as a die.
        let seed = if asked.seed == 0 { play.session.sim.tick().into() } else { asked.seed };
        let as_asked = |setup: Setup| Setup {
            player: asked.player,
            seed,
            difficulty: setup.difficulty.or(asked.difficulty),
            ..setup
        };
        self.darkness = 1.0;
        let (setup, run) = match request {
            Request::Quit => {
                self.has_quit = true;
                return Ok(());
            }
            Request::Retry => {
                self.front.show(None);
                return play.retry();
            }
            Request::Title => (Setup::of(content.start), None),
            Request::Start(setup, given_up) => {
                let setup = as_asked(setup);
                let mut run = Run::from(&setup);
                run.replaces = given_up.map(|checkpoint| *checkpoint);
                (setup, Some(run))
            }
            Request::Continue(setup, run) => (as_asked(setup), Some(*run)),
        };
        let source = if run.is_some() { InputSource::Person } else { InputSource::Bot };
        let last = play.begin(Session::new(content, setup, source)?);
        if std::mem::replace(&mut self.run, run).is_some() {
            self.last_fight = Some(last);
        }
        self.front.show(self.run.is_none().then_some(Screen::Title));
        Ok(())
    }

    fn frame(&mut self) -> Frame {
        let Some(play) = &mut self.live.play else { return Frame::default() };
        play.scene.comfort = self.profile.settings.display.comfort();
        let mut frame = play.frame();
        if play.may_reframe() {
            self.debugger.make_room(&mut frame.camera);
        }
        if self.run.is_none() {
            make_room_for_title(&mut frame.camera);
            frame.music = play.session.sim.content().menus.music.or(frame.music);
            frame.sounds.iter_mut().for_each(|sound| sound.volume *= BACKDROP_VOLUME);
        }
        if self.front.stops_time() {
            frame.effects.loops.clear();
        }
        frame.sounds.extend(self.front.sounds.drain(..).map(|cue| Sound::of(cue, None)));
        frame
    }
}

/// Neither the bot's nor a recording's, even one that a person has taken over.
fn is_own_play(session: &Session) -> bool {
    session.is_played_by_person() && session.replay_length().is_none()
}
