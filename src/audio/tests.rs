//! Tests that mix into buffers and measure the result.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::mixer::{MAX_VOICES, MAX_VOICES_PER_CUE, Mixer};
use super::output::{DeviceMonitor, SharedMixer};
use super::recording::{SAMPLE_RATE, SAMPLES_PER_TICK};
use super::{UserVolumes, WavRecorder};
use crate::content::tests::media;
use crate::content::{
    AssetCache, Bus, Cue, Cues, Files, Id, Loader, Names, Samples, SoundFile, Table,
};
use crate::fx::Sound;
use crate::scene::Frame;

/// A take with a constant value, so that the mix reveals the gains.
fn constant(value: f32, ticks: usize) -> Samples {
    Samples { rate: SAMPLE_RATE, stereo: false, values: vec![value; ticks * SAMPLES_PER_TICK] }
}

#[derive(Default)]
struct Fixture {
    mixer: Mixer,
    frame: Frame,
    cues: Table<Cue>,
    names: Names,
}

impl Fixture {
    fn add_cue(&mut self, takes: Vec<Samples>, adjust: impl FnOnce(&mut Cue)) -> Id<Cue> {
        let mut cue = Cue {
            variations: takes.into_iter().map(|take| Arc::new(take.into())).collect(),
            volume: 1.0,
            pitch: 1.0,
            pitch_jitter: 0.0,
            radius: 12.0,
            fade: 10.0,
            priority: 0,
            loops: false,
            bus: Bus::Effects,
        };
        adjust(&mut cue);
        let id = self.names.intern(&self.cues.len().to_string());
        self.cues.insert(id, cue);
        id
    }

    fn add_plain_cue(&mut self, take: Samples) -> Id<Cue> {
        self.add_cue(vec![take], |_| {})
    }

    fn start(&mut self, cue: Id<Cue>, position: Option<Vec3>) {
        self.frame.sounds.push(Sound::new(cue, position));
    }

    fn run(&mut self, ticks: usize) -> Vec<Vec2> {
        let mut mix = vec![Vec2::ZERO; ticks * SAMPLES_PER_TICK];
        for tick in mix.chunks_mut(SAMPLES_PER_TICK) {
            self.mixer.update(&self.frame, &self.cues);
            self.mixer.mix(SAMPLE_RATE, tick);
            self.frame.sounds.clear();
        }
        mix
    }

    /// Runs for that many ticks, and returns the last sample.
    fn sample_after(&mut self, ticks: usize) -> Vec2 {
        *self.run(ticks).last().unwrap()
    }
}

fn peak(mix: &[Vec2]) -> f32 {
    mix.iter().map(|sample| sample.abs().max_element()).fold(0.0, f32::max)
}

fn largest_step(mix: &[Vec2]) -> f32 {
    peak(&mix.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>())
}

#[test]
fn panning_matches_the_screen_and_follows_the_camera() {
    for metres in [0.5, 2.0, 10.0] {
        let mut fixture = Fixture::default();
        let (cue, position) = (fixture.add_plain_cue(constant(0.5, 60)), Vec3::NEG_X * metres);
        assert!(
            fixture.frame.camera.view_projection(1.0).project_point3(position + Vec3::Z).x > 0.0
        );
        fixture.start(cue, Some(position));
        let ahead = fixture.sample_after(1);
        assert!(ahead.y > ahead.x * 1.3 && ahead.x > 0.0, "{ahead} at {metres} m");
        fixture.frame.camera.rotation = Quat::from_rotation_y(PI);
        assert!(fixture.sample_after(20).abs_diff_eq(Vec2::new(ahead.y, ahead.x), 1e-3));
    }
}

#[test]
fn a_split_screen_hears_a_sound_once_and_from_the_nearest_view() {
    let heard = |other_views: &[f32], x: f32| {
        let mut fixture = Fixture::default();
        for &x in other_views {
            fixture.frame.other_views.push_mut(Frame::default()).camera.position.x = x;
        }
        let cue = fixture.add_plain_cue(constant(0.25, 60));
        fixture.start(cue, Some(Vec3::X * x));
        fixture.sample_after(10)
    };
    let alone = heard(&[], 0.0);
    assert!(alone.x > 0.1 && heard(&[], 100.0) == Vec2::ZERO);
    assert_eq!([heard(&[0.0, 0.0], 0.0), heard(&[100.0], 100.0)], [alone; 2]);
}

#[test]
fn a_volume_setting_affects_only_its_bus_and_applies_at_once() {
    let mut fixture = Fixture::default();
    let cue = fixture.add_cue(vec![constant(0.5, 90)], |cue| cue.bus = Bus::Interface);
    fixture.start(cue, None);
    fixture.mixer.volumes = UserVolumes { music: 0.0, effects: 0.0, interface: 1.0 };
    assert!((fixture.sample_after(20).x - 0.5).abs() < 1e-3);
    fixture.mixer.volumes = UserVolumes { interface: 0.5, ..UserVolumes::FULL };
    assert!((fixture.sample_after(20).x - 0.25).abs() < 1e-3);
}

#[test]
fn a_sound_is_at_full_volume_within_its_radius_and_then_fades_linearly() {
    let output = |metres: f32, reach| {
        let mut fixture = Fixture::default();
        let cue = fixture.add_cue(vec![constant(0.5, 2)], |cue| cue.volume = 0.8);
        fixture.frame.sounds.push(Sound {
            volume: 0.5,
            falloff: reach,
            ..Sound::new(cue, Some(Vec3::Z * metres))
        });
        (fixture.sample_after(1).x * 1000.0).round()
    };
    let distances = [0.0, 12.0, 17.0, 22.0, f32::INFINITY, f32::NAN];
    assert_eq!(distances.map(|metres| output(metres, None)), [200.0, 200.0, 100.0, 0.0, 0.0, 0.0]);
    assert_eq!([1.0, 3.0].map(|metres| output(metres, Some((2.0, 0.0)))), [200.0, 0.0]);
}

#[test]
fn every_take_is_played_but_never_twice_in_a_row() {
    let mut fixture = Fixture::default();
    let cue = fixture.add_cue([0.1, 0.2, 0.3].map(|value| constant(value, 1)).into(), |_| {});
    let play = |_| {
        fixture.start(cue, None);
        (fixture.sample_after(1).x * 10.0).round() as u8
    };
    let takes: Vec<_> = (0..60).map(play).collect();
    assert!(takes.windows(2).all(|pair| pair[0] != pair[1]), "{takes:?}");
    assert!(
        takes.windows(3).any(|three| three[0] == three[2]),
        "the order should not be a fixed cycle: {takes:?}"
    );
    assert!([1, 2, 3].iter().all(|take| takes.contains(take)));
}

#[test]
fn pitch_jitter_and_sample_rate_set_how_long_a_take_lasts() {
    let mut fixture = Fixture::default();
    let slow = Samples { rate: SAMPLE_RATE / 4, ..constant(0.5, 1) };
    let cue = fixture.add_cue(vec![slow], |cue| (cue.pitch, cue.pitch_jitter) = (2.0, 0.2));
    let play = |_| {
        fixture.start(cue, None);
        let length = fixture.run(3).iter().filter(|sample| sample.x > 0.25).count();
        2.0 * SAMPLES_PER_TICK as f32 / length as f32
    };
    let speeds: Vec<_> = (0..40).map(play).collect();
    assert!(speeds.iter().all(|speed| (0.79..1.21).contains(speed)), "{speeds:?}");
    assert!(speeds.iter().any(|speed| *speed < 0.9) && speeds.iter().any(|speed| *speed > 1.1));
}

#[test]
fn a_thousand_impacts_are_capped_and_limited_and_the_priority_sound_survives() {
    let mut fixture = Fixture::default();
    let tone = |hertz: f32| {
        let wave = (0..SAMPLE_RATE / 10)
            .map(|index| (index as f32 / SAMPLE_RATE as f32 * hertz * 2.0 * PI).sin());
        Samples { values: wave.collect(), ..constant(0.0, 0) }
    };
    let impacts: Vec<_> = (0..20).map(|_| fixture.add_plain_cue(tone(200.0))).collect();
    let warning =
        fixture.add_cue(vec![constant(0.5, 120)], |cue| (cue.priority, cue.volume) = (1, 0.1));
    for index in 0..1000 {
        fixture.start(impacts[index / 50], Some(Vec3::Z));
    }
    fixture.start(warning, None);
    let mut mix = fixture.run(1);
    let voices = &fixture.mixer.voices;
    assert_eq!(voices.len(), MAX_VOICES);
    assert_eq!(
        voices.iter().filter(|voice| voice.sound.cue == impacts[0]).count(),
        MAX_VOICES_PER_CUE
    );
    mix.extend(fixture.run(90));
    assert!((0.9..=1.0).contains(&peak(&mix)), "{}", peak(&mix));
    // Clipping would square the wave off, and make it as steep as 47 tones together.
    assert!(largest_step(&mix[400..4000]) < 0.04);
    assert!((mix.last().unwrap().x - 0.05).abs() < 1e-3);
}

#[test]
fn a_loop_repeats_follows_its_node_and_fades_out_with_it() {
    let mut fixture = Fixture::default();
    let cue = fixture.add_plain_cue(constant(0.5, 1));
    let mut mix = Vec::new();
    let mut run_with_loop_at = |x: Option<f32>| {
        let node = x.map(|x| (7, Sound::new(cue, Some(Vec3::X * x))));
        fixture.frame.effects.loops = node.into_iter().collect();
        mix.extend(fixture.run(20));
        (*mix.last().unwrap(), fixture.mixer.voices.len())
    };
    let ((left, _), (right, voices)) = (run_with_loop_at(Some(5.0)), run_with_loop_at(Some(-5.0)));
    assert!(left.x > left.y && right.y > right.x && voices == 1, "{left} {right}");
    assert_eq!(run_with_loop_at(Some(500.0)), (Vec2::ZERO, 0));
    assert!(run_with_loop_at(Some(5.0)).0.abs_diff_eq(left, 1e-3));
    assert_eq!(run_with_loop_at(None), (Vec2::ZERO, 0));
    assert!(largest_step(&mix) < 0.03, "{}", largest_step(&mix));
}

#[test]
fn music_keeps_its_stereo_cross_fades_and_follows_a_reload() {
    let mut fixture = Fixture::default();
    let track =
        |both: [f32; 2]| Samples { rate: SAMPLE_RATE, stereo: true, values: both.repeat(500) };
    let (calm, fight) =
        (fixture.add_plain_cue(track([0.5, 0.0])), fixture.add_plain_cue(track([0.0, 0.5])));
    fixture.frame.music = Some(calm);
    assert!(fixture.sample_after(125).abs_diff_eq(Vec2::X * 0.5, 1e-3));
    fixture.frame.music = Some(fight);
    assert!(fixture.sample_after(60).abs_diff_eq(Vec2::splat(0.125_f32.sqrt()), 0.01));
    assert!(fixture.sample_after(65).abs_diff_eq(Vec2::Y * 0.5, 1e-3));
    assert_eq!(fixture.mixer.voices.len(), 1);

    let edited = Cue {
        variations: vec![Arc::new(track([0.2, 0.2]).into())],
        ..*fixture.cues.get(fight).unwrap()
    };
    fixture.cues.insert(fight, edited);
    assert!(fixture.sample_after(125).abs_diff_eq(Vec2::splat(0.2), 1e-3));
    fixture.cues = Table::default();
    assert_eq!(fixture.sample_after(125), Vec2::ZERO);
}

#[test]
fn each_outage_warns_once_and_sound_returns_with_no_backlog() {
    let (mut fixture, shared) = (Fixture::default(), SharedMixer::default());
    let cue = fixture.add_plain_cue(constant(0.25, 60));
    fixture.start(cue, None);
    let play = || shared.play(&fixture.frame, &fixture.cues);
    let output = || {
        let mut out = [Vec2::ZERO; 256];
        shared.read_samples(SAMPLE_RATE, &mut out);
        out[255].x
    };
    let (missing, present) = (|_| Err("no card".to_owned()), |_| Ok(()));
    let mut monitor = DeviceMonitor::new(shared.clone());

    assert_eq!(monitor.check(missing).as_deref(), Some("no card"));
    for _ in 0..2 {
        play();
        assert_eq!([monitor.check(missing), monitor.check(present)], [None, None]);
        assert_eq!(output(), 0.0);
        play();
        assert_eq!(output(), 0.25);
        assert_eq!(monitor.check(missing), None);
        shared.fail("unplugged".into());
        assert_eq!(monitor.check(missing).as_deref(), Some("unplugged"));
    }
    // A device that opens only to fail again, or to stall, is still the same outage.
    monitor.check(present);
    shared.fail("unplugged".into());
    assert_eq!([monitor.check(present), monitor.check(present)], [None, None]);
    play();
    assert_eq!((monitor.check(present), output()), (None, 0.0));
}

#[test]
fn a_recording_loads_back_as_a_cue_with_its_bus_volume() {
    let (mut fixture, mut recording) = (Fixture::default(), WavRecorder::new());
    let cue = fixture.add_plain_cue(Samples {
        rate: SAMPLE_RATE,
        stereo: true,
        values: [0.5, -0.25].repeat(2000),
    });
    fixture.start(cue, None);
    recording.add_tick(&fixture.frame, &fixture.cues);
    let game = tempfile::tempdir().unwrap();
    let path = game.path().join("assets/take.wav");
    assert!(recording.save(&path).unwrap_err().contains("take.wav"));
    for folder in ["assets", "data"] {
        std::fs::create_dir(game.path().join(folder)).unwrap();
    }
    recording.save(&path).unwrap();
    let text = r#"
        buses = { master = 0.5, music = 0.25, effects = 2, interface = 0 }
        theme = { files = ["take.wav"], bus = "music", volume = 0.5, pitch = 2, priority = 3 }
        hit = { files = ["take.wav"], loop = true }
        click = { files = ["take.wav"], bus = "interface" }"#;
    std::fs::write(game.path().join("data/sounds.toml"), text).unwrap();

    let (files, mut cache) = (Files::Folder(game.path().into()), AssetCache::default());
    let cues = Cues::load(&mut Loader::new(&files, Names::default(), &mut cache)).table;
    let cues: Vec<_> = cues.iter().map(|(_, cue)| cue).collect();
    assert_eq!(cues.iter().map(|cue| cue.volume).collect::<Vec<_>>(), [0.0625, 1.0, 0.0]);
    assert_eq!((cues[0].pitch, cues[0].priority, cues[1].loops), (2.0, 3, true));
    let take = cues[0].variations[0].decode().unwrap();
    assert_eq!((take.rate, take.frames()), (SAMPLE_RATE, SAMPLES_PER_TICK));
    assert!(take.frame(400).abs_diff_eq(Vec2::new(0.5, -0.25), 1e-3));
}

#[test]
fn a_streamed_sound_mixes_as_a_preloaded_one_does() {
    let mix = |is_preloaded: bool, pitch: f32, is_music: bool| {
        let take = SoundFile::open(&media::ramp_wav(70_000), "ramp.wav", || None).unwrap();
        is_preloaded.then(|| take.preload());
        let mut fixture = Fixture::default();
        let cue = fixture.add_cue(Vec::new(), |cue| {
            (cue.variations, cue.pitch) = (vec![take.into()], pitch);
        });
        match is_music {
            true => fixture.frame.music = Some(cue),
            false => fixture.start(cue, None),
        }
        (fixture.run(100), fixture.mixer.voices.len())
    };
    for (pitch, is_music) in [(1.0, true), (2.5, true), (1.25, false)] {
        let streamed = mix(false, pitch, is_music);
        assert!(streamed == mix(true, pitch, is_music), "at a pitch of {pitch}");
        assert!(peak(&streamed.0) > 0.1 && streamed.1 == usize::from(is_music));
    }
}

fn corpus_sounds() -> Vec<(String, Vec<u8>)> {
    let folder = std::env::var("QUILLON_CORPUS").unwrap() + "/sounds";
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sounds: Vec<_> =
        paths.map(|path| (path.display().to_string(), std::fs::read(path).unwrap())).collect();
    assert!(sounds.len() >= 10);
    sounds
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn every_sound_in_the_corpus_plays() {
    for (name, bytes) in corpus_sounds() {
        let mut fixture = Fixture::default();
        let cue = fixture.add_plain_cue(Samples::decode(&bytes).unwrap());
        fixture.start(cue, None);
        let peak = peak(&fixture.run(120));
        assert!((0.01..=1.0).contains(&peak), "{name} peaks at {peak}");
    }
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn a_damaged_sound_plays_or_is_refused_with_a_suggested_fix() {
    for (name, bytes) in corpus_sounds() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..150 {
            let mut bytes = bytes[..random.usize(1..bytes.len().min(20_000))].to_vec();
            for _ in 0..random.usize(..4) {
                let index = random.usize(..bytes.len().min(200));
                bytes[index] = [0, 255, random.u8(..)][random.usize(..3)];
            }
            match Samples::decode(&bytes) {
                Ok(take) => {
                    let mut fixture = Fixture::default();
                    fixture.frame.music = Some(fixture.add_plain_cue(take));
                    assert!(fixture.run(1).iter().all(|sample| sample.is_finite()), "{name}");
                }
                Err(error) => assert!(error.contains("convert it to"), "{name}: {error}"),
            }
        }
    }
}

#[test]
fn a_sound_cuts_off_the_one_before_it_on_its_own_channel_only() {
    for (channels, output) in
        [([Some(1), Some(1)], 0.2), ([Some(1), Some(2)], 0.3), ([None, None], 0.3)]
    {
        let mut fixture = Fixture::default();
        for (channel, value) in channels.into_iter().zip([0.1, 0.2]) {
            let cue = fixture.add_plain_cue(constant(value, 60));
            fixture.frame.sounds.push(Sound { channel, ..Sound::new(cue, None) });
            fixture.run(5);
        }
        assert!((fixture.sample_after(5).x - output).abs() < 1e-3, "{channels:?}");
    }
}
