//! The HUD: it reads the fight, and hands each of its parts a place and what to show there.

mod boss;
mod casting;
mod cinema;
mod flair;
mod foes;
mod goal;
mod layout;
mod notices;
mod numbers;
mod practice;
mod reticle;
mod skills;
mod tally;
mod telling;
#[cfg(test)]
mod tests;
mod vitals;
mod warnings;
mod wounds;

use egui::vec2;
use glam::Vec3;

use super::{Canvas, Controls};
use crate::content::character::Role;
use crate::scene::Bosses;
use crate::sim::{CUTSCENE_SKIP_DELAY, EventKind, FighterRef, Showing, Sim};
use boss::BossBar;
use casting::Casting;
use flair::FlairMeter;
use layout::{Layout, Needs};
use notices::Notices;
use numbers::Numbers;
use skills::SkillRow;
use tally::Tally;
use vitals::Vitals;
use wounds::Wounds;

/// Ticks that a thing takes to fade in or out, or to settle after it has changed.
const FADE: f32 = 16.0;
/// Ticks for which a new wave is announced.
const WAVE_LIFE: u32 = 150;

#[derive(Default)]
pub struct Hud {
    pub numbers: Numbers,
    pub casting: Casting,
    wounds: Wounds,
    bosses: Bosses,
    notices: Notices,
    /// How far the letterbox has closed, from 0 to 1.
    letterbox: f32,
    /// Likewise, how dark the shade behind the style meter and the tally is.
    shade: f32,
    /// The ticks on which these last happened to the player.
    locked_on: Option<u32>,
    ranked_up: Option<u32>,
    combo_grew: Option<u32>,
    wave_came: Option<u32>,
    combo: u32,
}

impl Hud {
    pub fn tick(&mut self, sim: &Sim) {
        if sim.has_just_arrived() {
            *self = Self::default();
        }
        let now = Some(sim.tick());
        for event in sim.report().events.iter().filter(|event| event.fighter == sim.player()) {
            match event.kind {
                EventKind::LockedOn(_) => self.locked_on = now,
                EventKind::RankedUp => self.ranked_up = now,
                EventKind::Wave(_) => self.wave_came = now,
                _ => {}
            }
        }
        let combo = sim.style_display(sim.player()).combo;
        if std::mem::replace(&mut self.combo, combo) < combo {
            self.combo_grew = now;
        }
        let ease = |share: f32, is_on: bool| {
            (share + if is_on { 1.0 } else { -1.0 } / FADE).clamp(0.0, 1.0)
        };
        self.letterbox = ease(self.letterbox, sim.cutscene().is_some());
        self.shade =
            ease(self.shade, sim.style_display(sim.player()).rank.is_some() || sim.level().endless);
        self.bosses.tick(sim);
        self.wounds.tick(sim, [foes::watched(sim), self.bosses.all(sim)].concat());
        self.numbers.tick(sim);
        self.casting.tick(sim);
        self.notices.tick(sim);
    }

    pub fn draw(&self, canvas: &Canvas, sim: &Sim, alpha: f32, controls: Controls) {
        let fighters = sim.fighters();
        let Some(player) = fighters.get(sim.player()) else { return };
        let (skills, boss) = (
            SkillRow::of(&player, controls),
            boss::find((&fighters, &self.bosses.all(sim)), &player, sim.tick()),
        );
        let needs = Needs {
            skills_width: skills.width(),
            has_boss: boss.is_some(),
            has_tally: sim.level().endless,
            has_notices: !self.notices.is_empty(),
            has_prompt: sim.prompt().is_some(),
            is_practice: sim.level().practice,
        };
        let layout = &Layout::new(canvas.size, needs);
        if sim.cutscene().is_none() {
            let canvas = &canvas.faded(1.0 - self.letterbox);
            if player.vitals.is_alive() {
                vitals::draw_low_health(canvas, self.wounds.health(&player));
                self.draw_marks(canvas, layout, (sim, alpha), &player, boss.as_ref());
            }
            self.numbers.draw(canvas, alpha);
            skills.draw(canvas, layout.skills, &player);
            if let Some((boss, place)) = boss.zip(layout.boss) {
                BossBar::of(&boss, self.wounds.health(&boss)).draw(canvas, place);
            }
            self.draw_panels(canvas, layout, sim, &player, controls);
            // Last, as one that points behind the player lies over the prompt.
            if player.vitals.is_alive() {
                warnings::find(canvas, sim, &player).iter().for_each(|own| own.draw(canvas));
            }
        }
        if self.letterbox > 0.0 {
            let skip = controls.named("jump");
            let can_skip = sim.cutscene().is_some_and(|shot| shot.age > CUTSCENE_SKIP_DELAY);
            cinema::draw_letterbox(canvas, self.letterbox, skip.filter(|_| can_skip));
        }
        // A banner shows through a shot, since it often names what the shot is of.
        self.draw_banner(canvas, layout, sim);
        cinema::draw_curtain(canvas, sim.fade());
    }

    /// What follows things in the world.
    fn draw_marks(
        &self,
        canvas: &Canvas,
        layout: &Layout,
        (sim, alpha): (&Sim, f32),
        player: &FighterRef,
        boss: Option<&FighterRef>,
    ) {
        let fighters = sim.fighters();
        let others =
            foes::watched(sim).into_iter().filter_map(|who| fighters.get(who)).filter(|other| {
                other.id != player.id
                    && other.character.role != Role::Prop
                    && boss.is_none_or(|boss| boss.id != other.id)
            });
        for plate in foes::plates(canvas, layout, (sim, alpha), player, others) {
            plate.draw(canvas, &self.wounds, player, sim.tick());
        }
        if let Some(target) = player.lock.target.and_then(|target| fighters.get(target))
            && let Some(at) =
                canvas.project(target.body.position_at(alpha) + Vec3::Y * target.height() * 0.65)
        {
            foes::draw_lock(canvas, at, thrill(self.locked_on, sim), target.is_exposed());
        }
        if let Some(goal) = sim.goal(sim.player()) {
            // A goal that lies ahead is just where a banner goes.
            let banner = sim.banner().map_or(0.0, |own| fade(own.age, own.life));
            goal::draw(&canvas.faded(1.0 - banner), layout, goal, player.body.position_at(alpha));
        }
        if player.moveset.has_sights {
            reticle::draw(canvas, sim, player);
        }
    }

    fn draw_panels(
        &self,
        canvas: &Canvas,
        layout: &Layout,
        sim: &Sim,
        player: &FighterRef,
        controls: Controls,
    ) {
        let right = layout.tally.map_or(layout.flair, |tally| tally.union(layout.flair));
        canvas.faded(self.shade).shade(right.scale_from_center(2.1).translate(vec2(40.0, 0.0)));
        canvas.faded(0.8).shade(layout.vitals.scale_from_center2(vec2(1.4, 2.2)));
        Vitals::of(player, self.wounds.health(player), controls).draw(canvas, layout.vitals);
        let thrills = [self.ranked_up, self.combo_grew].map(|since| thrill(since, sim));
        FlairMeter { flair: sim.style_display(sim.player()), thrills }.draw(canvas, layout.flair);
        if let Some(place) = layout.tally {
            Tally { wave: sim.score().wave, score: sim.score().style }.draw(canvas, place);
        }
        if let Some([history, moves]) = layout.practice {
            practice::draw_history(canvas, history, player, controls);
            practice::draw_moves(canvas, moves, sim, player, controls);
        }
        if let Some(place) = layout.notices {
            self.notices.draw(canvas, place);
        }
        self.casting.draw(canvas, layout.cast, sim, player);
        if let Some((Showing { what, age, life }, place)) = sim.prompt().zip(layout.prompt) {
            let pieces = controls.spell(what, &canvas.interface.words);
            telling::draw_prompt(&canvas.faded(fade(age, life)), place, &pieces);
        }
    }

    fn draw_banner(&self, canvas: &Canvas, layout: &Layout, sim: &Sim) {
        let draw = |text: [&str; 2], age, life| {
            telling::draw_banner(&canvas.faded(fade(age, life)), layout.banner, text, age)
        };
        let wave_age = self.wave_came.map(|since| sim.tick().saturating_sub(since));
        if let Some(Showing { what, age, life }) = sim.banner() {
            draw([&what.title, &what.line], age, life);
        } else if let Some(age) = wave_age.filter(|&age| age < WAVE_LIFE && sim.level().endless) {
            draw([&canvas.interface.words.wave.with(sim.score().wave), ""], age, WAVE_LIFE);
        }
    }
}

/// The opacity of something that comes and goes, at an age in ticks.
fn fade(age: u32, life: u32) -> f32 {
    fade_out(age, life).min(age as f32 / FADE)
}

fn fade_out(age: u32, life: u32) -> f32 {
    (life.saturating_sub(age) as f32 / FADE).min(1.0)
}

/// 1 on the tick that something happened, and soon 0.
fn thrill(since: Option<u32>, sim: &Sim) -> f32 {
    since.map_or(0.0, |since| fade_out(sim.tick().saturating_sub(since), FADE as u32))
}
