//! Text with key caps among its words.

use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::{Canvas, Pen};
use crate::content::input::Binding;

/// The height of a cap and of a line, as shares of the text's size.
const CAP: f32 = 1.4;
const PITCH: f32 = 1.6;
/// Kept clear on each side of a cap, as a share of the text's size.
const CAP_MARGIN: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    Cap(&'a Binding),
}

#[derive(Default)]
struct Line<'a> {
    /// Each with where it starts.
    pieces: Vec<(f32, Piece<'a>)>,
    width: f32,
}

impl Canvas {
    /// Wraps at `width`, and lines up by `anchor`. Returns the space that it took.
    pub fn sentence(
        &self,
        at: Pos2,
        anchor: Align2,
        pieces: &[Piece],
        pen: Pen,
        width: f32,
    ) -> Rect {
        let lines = self.break_lines(pieces, pen, width);
        let place = anchor.anchor_size(at, extent(&lines, pen));
        for (row, line) in lines.iter().enumerate() {
            let left = place.left() + (place.width() - line.width) * anchor.x().to_factor();
            let middle = place.top() + (row as f32 + 0.5) * pen.size * PITCH;
            for &(start, piece) in &line.pieces {
                let at = pos2(left + start, middle);
                match piece {
                    Piece::Text(word) => {
                        self.write(at, Align2::LEFT_CENTER, word, pen.within(width))
                    }
                    Piece::Cap(binding) => {
                        let at = at + vec2(pen.size * CAP_MARGIN, 0.0);
                        self.cap(at, Align2::LEFT_CENTER, binding, pen.size * CAP)
                    }
                };
            }
        }
        place
    }

    /// The space that [`Self::sentence`] would take.
    pub fn measure_sentence(&self, pieces: &[Piece], pen: Pen, width: f32) -> Vec2 {
        extent(&self.break_lines(pieces, pen, width), pen)
    }

    /// The pen, made as much smaller as it takes for a sentence to fit, down to half its size.
    pub fn fit_sentence(&self, pieces: &[Piece], mut pen: Pen, room: Vec2) -> Pen {
        let least = pen.size / 2.0;
        let fits = |size: Vec2| size.x <= room.x && size.y <= room.y;
        while pen.size > least && !fits(self.measure_sentence(pieces, pen, room.x)) {
            pen.size *= 0.92;
        }
        pen
    }

    fn break_lines<'a>(&self, pieces: &[Piece<'a>], pen: Pen, width: f32) -> Vec<Line<'a>> {
        // Whatever has no space in it stays together, as does a cap with its full stop.
        let mut runs = vec![Vec::new()];
        for &piece in pieces {
            let Piece::Text(text) = piece else {
                runs.last_mut().into_iter().for_each(|run| run.push(piece));
                continue;
            };
            for (index, word) in text.split(char::is_whitespace).enumerate() {
                runs.extend((index > 0).then(Vec::new));
                let word = Some(Piece::Text(word)).filter(|_| !word.is_empty());
                runs.last_mut().into_iter().for_each(|run| run.extend(word));
            }
        }
        let width_of = |piece: &Piece| match piece {
            Piece::Text(word) => self.measure(word, pen.within(width)).x,
            Piece::Cap(own) => self.cap_width(own, pen.size * CAP) + 2.0 * pen.size * CAP_MARGIN,
        };
        let space = self.measure("n n", pen).x - self.measure("nn", pen).x;
        let (mut lines, mut line) = (Vec::new(), Line::default());
        for run in runs.into_iter().filter(|run| !run.is_empty()) {
            if !line.pieces.is_empty() {
                match line.width + space + run.iter().map(width_of).sum::<f32>() > width {
                    true => lines.push(std::mem::take(&mut line)),
                    false => line.width += space,
                }
            }
            for piece in run {
                line.pieces.push((line.width, piece));
                line.width += width_of(&piece);
            }
        }
        lines.push(line);
        lines
    }
}

fn extent(lines: &[Line], pen: Pen) -> Vec2 {
    let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
    vec2(width, lines.len() as f32 * pen.size * PITCH)
}
