//! Chooses what a watchful fighter does on one tick: call, follow, search, patrol or keep its post.

use glam::Vec3Swizzles;

use super::alert::Post;
use super::requests::Request;
use super::walking::Stride;
use super::{Orders, Watch};
use crate::content::Id;
use crate::content::character::AlertState;
use crate::content::moves::Move;
use crate::math::angle_delta;
use crate::sim::ai::Perception;
use crate::sim::ai::input_synthesis::InputSynthesis;
use crate::sim::ai::offence::is_free;
use crate::sim::ai::route::Route;

/// Radians from the way that it means to face within which it may start a move.
const FACING_TOLERANCE: f32 = 0.1;
/// A fighter that has walked this many metres beyond its leash is back on its patrol.
const LEASH_SLACK: f32 = 1.0;

impl Watch {
    /// Calls its allies if it has yet to. Returns whether that keeps it from attacking.
    pub(in crate::sim::ai) fn fight(
        &mut self,
        perception: &mut Perception,
        input: &mut InputSynthesis,
    ) -> bool {
        let Some(foe) = self.sighted.filter(|_| self.state == AlertState::Fighting) else {
            return false;
        };
        self.pass_time(perception, input, None);
        self.call.advance(perception, input, self.now, foe)
    }

    /// Where it walks and what it faces while it has no foe.
    pub(in crate::sim::ai) fn steer(
        &mut self,
        perception: &mut Perception,
        orders: Orders,
        route: &mut Route,
        input: &mut InputSynthesis,
    ) -> Stride {
        let body = perception.fighter.body.now;
        let stride = if let Some(stride) = self.following.steer(perception, route, input) {
            (self.post, self.anchor) = (Post { position: body.position, yaw: body.yaw }, None);
            stride
        } else if self.is_investigating() {
            self.investigate(perception, route)
        } else if let Some(patrol) = orders.patrol {
            let stride = self.patrol.steer(perception, patrol, route, &mut self.walk, self.now);
            if self.patrol.is_waiting() {
                self.enter(AlertState::Unaware);
            }
            // The anchor stays while it returns, or one lure after another would lead it anywhere.
            let leash = perception.fighter.character.behaviour.leash + LEASH_SLACK;
            if self.state == AlertState::Unaware
                || body.position.xz().distance(self.anchor().xz()) > leash
            {
                self.anchor = Some(body.position);
            }
            stride
        } else {
            self.anchor = None;
            self.keep_post(perception, route)
        };
        let has_turned =
            stride.yaw.is_none_or(|yaw| angle_delta(body.yaw, yaw).abs() < FACING_TOLERANCE);
        let action = stride.action.filter(|_| has_turned || self.pastime == stride.action);
        self.pass_time(perception, input, action);
        stride
    }

    fn investigate(&mut self, perception: &mut Perception, route: &mut Route) -> Stride {
        let (anchor, sees_foe) = (self.anchor(), self.sighted.is_some());
        let stride =
            self.search.steer(perception, route, &mut self.walk, self.now, sees_foe, anchor);
        if stride.is_none() {
            self.enter(AlertState::Returning);
            *route = Route::default();
        } else if self.search.has_begun() {
            self.enter(AlertState::Searching);
        }
        stride.unwrap_or_default()
    }

    fn keep_post(&mut self, perception: &mut Perception, route: &mut Route) -> Stride {
        let (Post { position: post, yaw }, speed) = (self.post, perception.awareness().speed);
        if self.state == AlertState::Returning
            && let Some(stride) = self.walk.to(perception, route, post, 0.0, speed)
        {
            return stride;
        }
        self.enter(AlertState::Unaware);
        Stride::standing(Some(yaw))
    }

    /// Plays `wanted` once, and ends the move that it no longer wants.
    fn pass_time(
        &mut self,
        perception: &mut Perception,
        input: &mut InputSynthesis,
        wanted: Option<Id<Move>>,
    ) {
        let fighter = perception.fighter;
        if let Some(action) = self.pastime.take_if(|action| Some(*action) != wanted) {
            perception.requests.watch.push(fighter.id, Request::EndMove(action));
        } else if let Some(action) = wanted.filter(|_| self.pastime.is_none())
            && let Some(definition) = fighter.moveset.moves.get(action)
            && is_free(&fighter, input)
        {
            input.start(action, definition, None);
            self.pastime = wanted;
        }
    }

    /// Whether it may hold its `rest` move.
    pub(in crate::sim::ai) fn may_rest(&self) -> bool {
        self.pastime.is_none() && !self.is_investigating()
    }
}
