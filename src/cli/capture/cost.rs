//! What a captured picture cost, for `--json`.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::Studio;
use crate::scene::Scene;

/// Ticks that are drawn before the one that is measured. By then models and pipelines are ready,
/// a crowd's poses are spread over time as in play, and the passes have been timed.
pub const WARM_UP: u32 = 12;

pub fn report(studio: &Studio, scene: &Scene, scene_time: Duration) -> Value {
    let (stats, ms) = (studio.offscreen.stats(), |time: Duration| time.as_secs_f64() * 1e3);
    let passes = stats.timings.iter().map(|&(name, time)| (name.to_owned(), ms(time).into()));
    json!({
        "adapter": stats.adapter,
        "size": studio.size,
        "draws": stats.draws + stats.effect_draws,
        "dispatches": stats.dispatches,
        "triangles": stats.triangles,
        "instances": stats.instances,
        "poses": scene.poses,
        "bytes_uploaded": stats.uploaded,
        "scene_ms": ms(scene_time + studio.hud_time),
        "encode_ms": ms(stats.encoding),
        "frame_ms": ms(scene_time + studio.hud_time + studio.offscreen.drawing),
        "pass_ms": passes.collect::<Map<_, _>>(),
    })
}
