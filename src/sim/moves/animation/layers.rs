//! What a pose is being blended from, for the debugger.

use crate::content::Id;
use crate::content::character::Posture;
use crate::content::moves::Move;
use crate::math::time::seconds;
use crate::sim::FighterRef;

pub struct BlendLayer<'a> {
    pub clip: &'a str,
    pub weight: f32,
    /// The move that plays it, and its frame.
    pub action: Option<(Id<Move>, f32)>,
    pub is_upper_body: bool,
}

impl<'a> FighterRef<'a> {
    /// Lowest first, leaving out those with no weight.
    pub fn layers(&self) -> Vec<BlendLayer<'a>> {
        let (now, locomotion) = (&self.animation.now, &self.character.locomotion);
        let whole =
            |clip: &'a str, weight| BlendLayer { clip, weight, action: None, is_upper_body: false };
        let mut layers = Vec::new();
        let mut add_posture = |posture: &'a Posture, fraction: f32| {
            let blend = posture.gaits.blend(now.velocity);
            layers.push(whole(&posture.idle.clip.name, (1.0 - blend.weight()) * fraction));
            layers.extend(
                blend
                    .0
                    .iter()
                    .map(|&(gait, weight)| whole(&gait.clip.clip.name, weight * fraction)),
            );
        };
        add_posture(&locomotion.standing, 1.0);
        locomotion.crouching.iter().for_each(|posture| add_posture(posture, now.crouch));
        layers.extend(locomotion.fall.iter().map(|fall| whole(&fall.clip.name, now.air)));
        let of_modes = self.mode_pose(1.0).into_iter().flat_map(|pose| self.mode_layers(pose));
        layers.extend(of_modes.map(|layer| whole(&layer.motion.clip.name, layer.weight)));
        let carried = self.moveset.carry.iter().map(|carry| whole(&carry.clip.name, 1.0));
        layers.extend(carried.map(|layer| BlendLayer { is_upper_body: true, ..layer }));
        layers.extend(now.layers.iter().filter_map(|layer| {
            let definition = self.moveset.moves.get(layer.action)?;
            Some(BlendLayer {
                action: Some((layer.action, 1.0 + seconds(layer.time) * definition.fps)),
                is_upper_body: layer.legs < 0.5,
                ..whole(&definition.motion.clip.name, layer.weight)
            })
        }));
        layers.retain(|layer| layer.weight > 0.005);
        layers
    }
}
