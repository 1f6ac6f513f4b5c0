//! Decodes a sound while it plays, so that only a moment of it is ever in memory.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use glam::Vec2;

use crate::content::{Samples, SoundDecoder, SoundFile};

/// A block holds at least this many samples, unless it is the last.
const BLOCK_VALUES: usize = 8192;
/// How many blocks a thread decodes in advance. This is over a second of stereo at 48 kHz.
const BLOCKS_AHEAD: usize = 12;
/// A loop of up to this many samples repeats from memory, because opening its file again each time
/// would cost more than decoding it.
const MAX_REMEMBERED_VALUES: usize = 1 << 17;

/// Where streamed sounds are decoded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Decoding {
    /// In the mixer, which waits for it. The mix is then the same every time.
    #[default]
    Inline,
    /// On a thread for each stream, so that a device's callback never waits for a disk or a codec.
    Threaded,
}

/// A sound's frames in order. A loop is one endless sequence, so it has no seam.
pub struct Stream {
    feed: Feed,
    /// The frames from `first` on that have been decoded.
    window: VecDeque<Vec2>,
    first: usize,
    has_ended: bool,
}

enum Feed {
    Inline(Blocks),
    /// Dropping this ends the thread.
    Threaded(Receiver<Samples>),
}

impl Stream {
    pub fn start(file: Arc<SoundFile>, loops: bool, decoding: Decoding) -> Self {
        let blocks = Blocks { file, loops, pass: Pass::Next };
        let feed = match decoding {
            Decoding::Inline => Feed::Inline(blocks),
            Decoding::Threaded => {
                let (sender, receiver) = mpsc::sync_channel(BLOCKS_AHEAD);
                let decode = move || blocks.into_iter().try_for_each(|block| sender.send(block));
                if let Err(error) = std::thread::Builder::new().name("stream".into()).spawn(decode)
                {
                    tracing::warn!("a sound is not played: {error}");
                }
                Feed::Threaded(receiver)
            }
        };
        Self { feed, window: VecDeque::new(), first: 0, has_ended: false }
    }

    /// The frames from `index - 1` to `index + 2`, which are silent outside the sound. Returns
    /// `None` if the thread has not reached them yet. `index` must never decrease.
    pub fn frames_around(&mut self, index: usize) -> Option<[Vec2; 4]> {
        while !self.has_ended && self.end() < index + 3 {
            let block = match &mut self.feed {
                Feed::Inline(blocks) => blocks.next(),
                Feed::Threaded(receiver) => match receiver.try_recv() {
                    Err(TryRecvError::Empty) => return None,
                    received => received.ok(),
                },
            };
            let played = index.saturating_sub(self.first + 1).min(self.window.len());
            self.window.drain(..played);
            self.first += played;
            match block {
                Some(block) => self.window.extend((0..block.frames()).map(|at| block.frame(at))),
                None => self.has_ended = true,
            }
        }
        let frame = |offset: usize| self.window.get((index + offset).checked_sub(self.first + 1)?);
        Some([0, 1, 2, 3].map(|offset| frame(offset).copied().unwrap_or_default()))
    }

    pub fn is_over_at(&self, index: usize) -> bool {
        self.has_ended && index >= self.end()
    }

    fn end(&self) -> usize {
        self.first + self.window.len()
    }
}

/// Decodes a file block by block. Damage ends a pass through the file early, with a warning.
struct Blocks {
    file: Arc<SoundFile>,
    loops: bool,
    pass: Pass,
}

enum Pass {
    /// The file is to be opened from its start.
    Next,
    /// `so_far` is all that this pass has decoded, until that is too long to remember.
    Decoding {
        decoder: Box<SoundDecoder>,
        so_far: Option<Vec<f32>>,
    },
    Repeating(Vec<f32>),
    Ended,
}

impl Blocks {
    /// Appends what the current pass has next, and returns the pass to go on with.
    fn advance(&self, pass: Pass, values: &mut Vec<f32>) -> Pass {
        let warn = |error: String| self.file.warn_once(&error);
        match pass {
            Pass::Next => self.file.decoder().map_err(warn).map_or(Pass::Ended, |decoder| {
                Pass::Decoding { decoder: decoder.into(), so_far: self.loops.then(Vec::new) }
            }),
            Pass::Decoding { mut decoder, mut so_far } => {
                let start = values.len();
                if decoder.decode_into(values).map_err(warn) == Ok(true) {
                    so_far.iter_mut().for_each(|so_far| so_far.extend(&values[start..]));
                    so_far.take_if(|so_far| so_far.len() > MAX_REMEMBERED_VALUES);
                    return Pass::Decoding { decoder, so_far };
                }
                match so_far {
                    Some(whole) if !whole.is_empty() => Pass::Repeating(whole),
                    None if self.loops => Pass::Next,
                    _ => Pass::Ended,
                }
            }
            Pass::Repeating(whole) => {
                values.extend(&whole);
                Pass::Repeating(whole)
            }
            Pass::Ended => Pass::Ended,
        }
    }
}

impl Iterator for Blocks {
    type Item = Samples;

    fn next(&mut self) -> Option<Samples> {
        let mut block = Samples::empty(self.file.format);
        while block.values.len() < BLOCK_VALUES && !matches!(self.pass, Pass::Ended) {
            let pass = std::mem::replace(&mut self.pass, Pass::Ended);
            self.pass = self.advance(pass, &mut block.values);
        }
        (!block.values.is_empty()).then_some(block)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Files;
    use crate::content::tests::media;

    fn open(bytes: &[u8]) -> Arc<SoundFile> {
        SoundFile::open(bytes, "test", || None).unwrap().into()
    }

    fn wait_for(stream: &mut Stream, index: usize) -> [Vec2; 4] {
        loop {
            match stream.frames_around(index) {
                Some(frames) => return frames,
                None => std::thread::yield_now(),
            }
        }
    }

    #[test]
    fn a_stream_gives_the_frames_of_the_whole_sound_and_loops_without_a_seam() {
        let music = Files::Demo.read("assets/sounds/music_calm.ogg").unwrap();
        for file in [open(&music), open(&media::wav()), open(&media::ramp_wav(1))] {
            let whole = file.decode().unwrap();
            let length = whole.frames();
            for (decoding, loops) in
                [(Decoding::Inline, true), (Decoding::Inline, false), (Decoding::Threaded, true)]
            {
                let mut stream = Stream::start(file.clone(), loops, decoding);
                let expected = |at: Option<usize>| match at {
                    Some(at) if loops || at < length => whole.frame(at % length),
                    _ => Vec2::ZERO,
                };
                let is_tried = |index: &usize| index.is_multiple_of(97) || (index + 3) % length < 6;
                for index in (0..2 * length + 5).filter(is_tried) {
                    let around = [0, 1, 2, 3].map(|next| expected((index + next).checked_sub(1)));
                    assert_eq!(wait_for(&mut stream, index), around, "{index} of {length}");
                    assert_eq!(stream.is_over_at(index), !loops && index >= length);
                    assert!(stream.window.len() < 2 * BLOCK_VALUES);
                }
            }
        }
    }

    #[test]
    fn a_stream_that_is_late_does_not_make_the_mixer_wait() {
        let (sender, receiver) = mpsc::sync_channel(1);
        let inline = Stream::start(open(&media::wav()), false, Decoding::Inline);
        let mut stream = Stream { feed: Feed::Threaded(receiver), ..inline };
        assert_eq!(stream.frames_around(0), None);
        sender.send(Samples { rate: 8000, stereo: false, values: vec![1.0, 2.0, 3.0] }).unwrap();
        assert_eq!(stream.frames_around(0), Some([0.0, 1.0, 2.0, 3.0].map(Vec2::splat)));
        assert_eq!((stream.frames_around(1), stream.is_over_at(3)), (None, false));
    }

    #[test]
    fn a_loop_whose_file_is_gone_or_damaged_ends() {
        let folder = tempfile::tempdir().unwrap();
        let gone = || Some(folder.path().join("gone.wav"));
        let gone = SoundFile::open(&media::ramp_wav(100_000), "gone.wav", gone).unwrap();
        for file in [gone.into(), open(&media::undecodable_flac())] {
            let mut stream = Stream::start(file, true, Decoding::Inline);
            assert_eq!(stream.frames_around(0), Some([Vec2::ZERO; 4]));
            assert!(stream.is_over_at(0));
        }
    }
}
