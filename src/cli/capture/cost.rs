//! Reports the rendering cost of a captured image, for `--json`.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::CaptureRenderer;
use crate::scene::Scene;

/// How many ticks are drawn before the measured one. By then models and pipelines are ready, crowd
/// pose updates are staggered as in play, and GPU timings are available.
pub const WARM_UP: u32 = 12;

pub fn report(renderer: &CaptureRenderer, scene: &Scene, scene_time: Duration) -> Value {
    let (stats, ms) = (renderer.offscreen.stats(), |time: Duration| time.as_secs_f64() * 1e3);
    let passes = stats.pass_times.iter().map(|&(name, time)| (name.to_owned(), ms(time).into()));
    json!({
        "adapter": stats.adapter,
        "size": renderer.size,
        "draws": stats.draws + stats.effect_draws,
        "dispatches": stats.dispatches,
        "triangles": stats.triangles,
        "instances": stats.instances,
        "poses": scene.pose_count,
        "bytes_uploaded": stats.uploaded_bytes,
        "scene_ms": ms(scene_time + renderer.hud_time),
        "encode_ms": ms(stats.encode_time),
        "frame_ms": ms(scene_time + renderer.hud_time + renderer.offscreen.draw_time),
        "pass_ms": passes.collect::<Map<_, _>>(),
    })
}
