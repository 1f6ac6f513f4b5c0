//! Off-mesh links: the drops, jumps and ledges that lead from a takeoff. Each is tried with the character
//! controller, a little slower than the body really runs.

use glam::{Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::Agent;
use super::polygons::Takeoff;
use crate::math::FloatOps;
use crate::math::time::TICK_SECONDS;
use crate::physics::climbing::LOWEST_GRAB;
use crate::physics::controller::{CharacterController, MoveResult};
use crate::physics::{CollisionWorld, Layers};

/// Paths take no drop that is deeper than this many metres, although a player can.
pub const MAX_DROP: f32 = 12.0;
/// Metres.
const MAX_REACH: f32 = 8.0;
/// The fractions of its running and jumping speeds that a body is sure to have as it takes off.
const SPEED_MARGIN: f32 = 0.9;
const JUMP_MARGIN: f32 = 0.97;
/// The fraction of the height that it can grab at which a body is sure to.
const GRAB_MARGIN: f32 = 0.94;
const MAX_FLIGHT_TICKS: u32 = 240;

#[derive(Clone, Copy)]
pub struct Leap {
    pub landing: Vec3,
    pub is_jump: bool,
}

impl Agent {
    /// The highest ledge that it can get onto.
    pub(super) fn max_ascent(&self) -> f32 {
        let apex = self.jump_speed * self.jump_speed / (2.0 * self.gravity.at_least(0.1));
        apex.at_most(MAX_DROP) + self.capsule.climb()
    }
}

/// The ways on from a takeoff. A ledge is climbed only where no jump will do.
pub fn leaps(agent: &Agent, collision: &CollisionWorld, takeoff: Takeoff) -> SmallVec<[Leap; 2]> {
    let mut found = drops_and_jumps(agent, collision, takeoff);
    if found.is_empty() && agent.reach > 0.0 {
        let (Takeoff { position, outwards, .. }, capsule) = (takeoff, agent.capsule);
        let highest = (agent.max_ascent() - capsule.climb() + agent.reach) * GRAB_MARGIN;
        let heights = [agent.reach * LOWEST_GRAB / GRAB_MARGIN, highest].map(|y| position.y + y);
        let ledge =
            CharacterController { capsule, collision }.find_ledge(position, outwards, heights);
        found.extend(ledge.map(|ledge| Leap { landing: ledge.top, is_jump: true }));
    }
    found
}

/// To the nearest ground at any height, and across a gap.
fn drops_and_jumps(
    agent: &Agent,
    collision: &CollisionWorld,
    takeoff: Takeoff,
) -> SmallVec<[Leap; 2]> {
    let Takeoff { position, outwards, is_ledge } = takeoff;
    let (capsule, mut found) = (agent.capsule, SmallVec::<[Leap; 2]>::new());
    let (controller, can_jump) =
        (CharacterController { capsule, collision }, agent.jump_speed > 0.0);
    let (stride, apex) = (capsule.radius.at_least(0.2), position + Vec3::Y * agent.max_ascent());
    let nearest = if is_ledge { capsule.radius + 0.3 } else { capsule.radius + stride };
    if !is_ledge
        && (!can_jump || collision.blocks_line(Layers::BODIES, apex, apex + outwards * nearest))
    {
        return found;
    }
    // A link must end in a neighbouring tile, because only those tiles' movers are in its cache key.
    let reach = (if is_ledge { MAX_REACH } else { nearest + 3.0 * stride })
        .at_most(agent.tile_size() - stride - 1.0);
    let ground_at = |distance: f32, rise: f32| {
        let ground = collision
            .ground_below(position + outwards * distance + Vec3::Y * rise, rise + MAX_DROP)?;
        (!controller.is_blocked_at(ground)).then_some(ground)
    };
    // Under a low ceiling, a ray from the top of a jump would find the roof.
    let ceiling = collision.cast_ray(
        Layers::BODIES,
        position + Vec3::Y * capsule.climb(),
        Vec3::Y,
        agent.max_ascent(),
    );
    let rise = ceiling.map_or(f32::MAX, |hit| hit.distance).at_most(agent.max_ascent());
    let mut attempts = 0;
    for distance in
        (0..).map(|step| nearest + step as f32 * stride).take_while(|&distance| distance <= reach)
    {
        let Some(edge) = ground_at(distance, rise) else { continue };
        if found.last().is_some_and(|leap| edge.y < leap.landing.y + capsule.climb()) {
            continue;
        }
        // It aims a stride further in, if the ground goes on.
        let further = ground_at(distance + stride, rise)
            .filter(|further| (further.y - edge.y).abs() <= capsule.climb());
        let landing = further.unwrap_or(edge);
        let is_lower = landing.y < position.y - capsule.climb();
        let ways = [(is_ledge && is_lower).then_some(false), can_jump.then_some(true)];
        let way = ways
            .into_iter()
            .flatten()
            .find(|&is_jump| lands(agent, controller, position, Leap { landing, is_jump }));
        found.extend(way.map(|is_jump| Leap { landing, is_jump }));
        attempts += 1;
        if attempts == 4 || found.len() == 2 || way.is_some() && !is_lower {
            break;
        }
    }
    found
}

fn lands(
    agent: &Agent,
    controller: CharacterController,
    from: Vec3,
    Leap { landing, is_jump }: Leap,
) -> bool {
    let mut body = MoveResult { position: from, is_grounded: !is_jump, collision_push: Vec3::ZERO };
    let (mut rise, stride) = (
        if is_jump { agent.jump_speed * JUMP_MARGIN } else { 0.0 },
        agent.speed * SPEED_MARGIN * TICK_SECONDS,
    );
    for _ in 0..MAX_FLIGHT_TICKS {
        rise = if body.is_grounded { 0.0 } else { rise - agent.gravity * TICK_SECONDS };
        let step = (landing - body.position)
            .with_y(0.0)
            .clamp_length_max(stride)
            .with_y(rise * TICK_SECONDS);
        let before = body;
        body = controller.move_and_slide(before.position, before.is_grounded, step);
        if body.collision_push.y < -1e-3 {
            rise = rise.at_most(0.0);
        }
        let has_stopped = body.position.distance(before.position) < 0.2 * stride;
        if body.is_grounded && (!before.is_grounded || has_stopped) {
            let is_level = (body.position.y - landing.y).abs() <= agent.capsule.climb();
            let is_near = body.position.xz().distance(landing.xz()) < 2.0 * agent.capsule.radius;
            return !before.is_grounded && is_level && is_near;
        }
        if body.position.y < landing.y.at_most(from.y) - 1.0 {
            break;
        }
    }
    false
}
