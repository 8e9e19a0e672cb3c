//! Turns a sprite into the picture of one cell, and keeps it for the next frame.

use std::collections::HashMap;

use super::art::{self, Form, SIDE};
use super::tiles::{self, Joins};
use crate::canvas::pixels::{Bitmap, Blend};
use crate::canvas::{Color, Point};

const SHADOW: Color = Color::NIGHT.alpha(0.35);

/// In clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Facing {
    Right,
    Down,
    Left,
    Up,
}

impl Facing {
    /// The nearest to an offset, unless that is nothing.
    pub(super) fn along(Point { x, y }: Point) -> Option<Self> {
        let ways = [(Self::Right, x), (Self::Down, y), (Self::Left, -x), (Self::Up, -y)];
        ways.into_iter().filter(|way| way.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|way| way.0)
    }
}

/// All that a picture depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    pub(super) sprite: &'static str,
    pub(super) form: Form,
    pub(super) tint: Color,
    pub(super) frame: usize,
    /// `None` leaves the sprite as it was drawn.
    pub(super) facing: Option<Facing>,
    pub(super) joins: Joins,
    /// In pixels.
    pub(super) side: i32,
}

#[derive(Default)]
pub(super) struct Pictures(HashMap<Pose, Bitmap>);

impl Pictures {
    pub(super) fn of(&mut self, pose: Pose) -> &Bitmap {
        self.0.entry(pose).or_insert_with(|| shrunk(pose.paint(), pose.side))
    }
}

impl Pose {
    fn paint(self) -> Bitmap {
        let sprite = art::paint(self.sprite, self.frame, self.tint);
        match (self.form, self.facing) {
            (Form::Ground | Form::Mark, _) => sprite,
            (Form::Liquid, _) => tiles::with_banks(&sprite, self.joins),
            (Form::Wall, _) => tiles::raised(&sprite, self.joins),
            (Form::Side | Form::Right, Some(Facing::Left)) => with_shadow(&sprite.flipped()),
            (Form::Right, Some(facing)) => with_shadow(&sprite.turned(facing as i32)),
            (Form::Up, Some(facing)) => with_shadow(&sprite.turned(facing as i32 + 1)),
            _ => with_shadow(&sprite),
        }
    }
}

fn with_shadow(sprite: &Bitmap) -> Bitmap {
    let mut picture = Bitmap::filled([SIDE; 2], Color::CLEAR);
    picture.blit(&sprite.clone().recolored(|_| SHADOW), [1, 1], Blend::Over);
    picture.blit(sprite, [0, 0], Blend::Over);
    picture
}

/// Each new pixel is the mean of those that it covers.
fn shrunk(picture: Bitmap, side: i32) -> Bitmap {
    if side >= SIDE {
        return picture;
    }
    let covered = |at: i32| at * SIDE / side..(at + 1) * SIDE / side;
    Bitmap::shaded([side; 2], |[x, y]| {
        let pixels = || covered(y).flat_map(|y| covered(x).map(move |x| [x, y])).map(|at| picture.get(at).rgba());
        let opacity: u32 = pixels().map(|pixel| u32::from(pixel[3])).sum();
        let mean = |channel: usize| {
            let sum: u32 = pixels().map(|pixel| u32::from(pixel[channel]) * u32::from(pixel[3])).sum();
            (sum / opacity.max(1)) as u8
        };
        Color::from_rgba([mean(0), mean(1), mean(2), (opacity / pixels().count() as u32) as u8])
    })
}
