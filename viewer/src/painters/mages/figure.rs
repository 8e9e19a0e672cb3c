//! The mages themselves: how each one stands at this instant, and how that is drawn.

use std::f64::consts::PI;

use fuelpit_core::Game;
use fuelpit_mages::{Event, Mage};

use super::Frame;
use super::act::{Act, IMPACT, RELEASE, find};
use super::layout::Place;
use super::school::School;
use super::shapes::{GOLD, ease_out, ellipse, glow, points, softened, star};
use crate::canvas::{Color, Ink, Pen, Point, point, ramp};
use crate::sorting::sort_by_number;

const OUTLINE: f64 = 0.32;
const SKINS: [u32; 5] = [0xf3c9a2, 0xb57a52, 0xe2ab7d, 0x8a5a3c, 0xf7d9bd];
const HAIRS: [u32; 4] = [0xeef0f6, 0x9c4a22, 0xc9ccd8, 0x3a2a30];

/// Where the head of a raised staff is: forwards of the feet, and above them.
pub(super) const RAISED_STAFF: (f64, f64) = (9.0, 18.6);

/// Each share is from 0 to 1.
#[derive(Default)]
struct Pose {
    /// Forwards and upwards.
    step: Point,
    lean: f64,
    staff_raised: f64,
    flash: f64,
    fallen: f64,
    breath: f64,
}

impl Frame<'_> {
    /// From the back of the arena to the front.
    pub(super) fn figures(&self) {
        let mut figures =
            Vec::from_iter(self.act.game.teams().iter().flatten().map(|mage| (mage, self.act.place(mage.id))));
        sort_by_number(&mut figures, |(_, place)| place.feet.y);
        for &(mage, place) in &figures {
            self.pen.faded(self.entrance(), || self.footing(mage, place));
        }
        for (mage, place) in figures {
            let pose = self.pose(mage);
            let figure = Figure { pen: self.pen, mage, pose: &pose, facing: place.facing };
            self.pen.faded(self.entrance(), || {
                self.pen.placed(place.at(pose.step.x, pose.step.y), pose.lean * place.facing, place.scale, || {
                    figure.paint()
                });
            });
        }
    }

    /// How far the teams have come into the arena.
    pub(super) fn entrance(&self) -> f64 {
        if self.act.events == [Event::Mustered] { ease_out(ramp(self.act.age, 0.0, 0.6)) } else { 1.0 }
    }

    fn footing(&self, mage: &Mage, place: Place) {
        let (pen, color) = (self.pen, Color::of(mage.id.seat));
        let disc = |reach: f64| pen.polygon(ellipse(place.feet, reach * place.scale, reach * place.scale * 0.33));
        disc(6.4).fill(Color::NIGHT.alpha(0.5)).stroke(color.alpha(if mage.is_conscious() { 0.7 } else { 0.2 }), 0.35);
        if self.act.mover() == Some(mage.id) {
            let reach = 8.2 + 0.4 * (self.scene.time() * 12.0).sin();
            disc(reach).fill(GOLD.alpha(0.25)).stroke(GOLD, 0.6);
            glow(pen, place.chest(), 17.0 * place.scale, GOLD, 0.3);
        }
    }

    fn pose(&self, mage: &Mage) -> Pose {
        let (age, phase) = (self.act.age, self.scene.time() * 5.0 + f64::from(mage.id.slot * 2 + mage.id.seat.0));
        let had_fainted = !find(self.scene.before(), mage.id).unwrap_or(mage).is_conscious();
        let mut pose = Pose { fallen: had_fainted.into(), breath: phase.sin(), ..Pose::default() };
        pose.step.x = -12.0 * (1.0 - self.entrance());
        let jolt = ramp(age, IMPACT, IMPACT + 0.04) * ramp(age, 1.0, IMPACT + 0.04);
        for event in self.act.events_of(mage.id) {
            match event {
                Event::Cast { .. } => {
                    pose.staff_raised = ease_out(ramp(age, 0.0, RELEASE));
                    pose.lean =
                        0.12 * (PI * ramp(age, RELEASE, 0.8)).sin() - 0.12 * (PI * ramp(age, 0.0, RELEASE)).sin();
                }
                Event::Fumbled { .. } => pose.staff_raised = ramp(age, 0.0, RELEASE) * ramp(age, 0.8, IMPACT),
                Event::Hit { .. } | Event::Rebounded { .. } => {
                    (pose.step.x, pose.lean, pose.flash) = (-2.5 * jolt, -0.25 * jolt, jolt.powi(3));
                }
                Event::Dodged { .. } => {
                    let leap = (PI * ramp(age, IMPACT - 0.12, 1.0)).sin();
                    (pose.step, pose.lean) = (point(-5.0, 3.0) * leap, -0.3 * leap);
                }
                Event::Fainted { .. } => pose.fallen = ease_out(ramp(age, IMPACT + 0.15, 0.95)),
                _ => {}
            }
        }
        // The last caster lowers its staff, and the winners raise theirs.
        let last = Act::of(self.scene, 1);
        if last.spell().is_some() && last.mover() == Some(mage.id) {
            pose.staff_raised = pose.staff_raised.max(ramp(age, RELEASE, 0.0));
        }
        if self.act.game.outcome().is_some_and(|outcome| outcome.ranks[mage.id.seat.index()] == 1) {
            pose.staff_raised = pose.staff_raised.max(ramp(age, 0.7, 1.0));
        }
        pose
    }
}

/// Draws a mage with its feet at the origin.
struct Figure<'a> {
    pen: &'a Pen<'a>,
    mage: &'a Mage,
    pose: &'a Pose,
    facing: f64,
}

impl Figure<'_> {
    fn paint(&self) {
        let robe = School::of(self.mage.element).color().darker(0.08 + 0.5 * self.pose.fallen);
        self.pen.faded(ramp(self.pose.fallen, 0.5, 0.0), || self.staff());
        self.pen.faded(ramp(self.pose.fallen, 0.5, 1.0), || self.dropped_staff());
        self.robe(robe);
        self.pen.faded(ramp(self.pose.fallen, 0.6, 0.1), || {
            self.head();
            self.arm(robe);
        });
        self.hat(robe);
    }

    /// A point forwards of the feet and above them. A fainting mage sinks into a heap of cloth.
    fn at(&self, forwards: f64, up: f64) -> Point {
        let height = (1.0 + 0.018 * self.pose.breath) * (1.0 - 0.74 * self.pose.fallen);
        point(forwards * self.facing * (1.0 + 0.2 * self.pose.fallen), -up * height)
    }

    fn shape<const N: usize>(&self, corners: [(f64, f64); N], color: Color) {
        self.shade(softened(corners.map(|(forwards, up)| self.at(forwards, up))), color);
    }

    /// Lit from the middle of the arena.
    fn shade(&self, outline: Vec<Point>, color: Color) {
        let color = color.lighter(self.pose.flash);
        let light = [(0.0, color.darker(0.5)), (0.6, color), (1.0, color.lighter(0.25))];
        let ink = Ink::Linear(point(-5.5 * self.facing, 0.0), point(5.0 * self.facing, 0.0), &light);
        self.pen.polygon(outline).fill(ink).stroke(Color::NIGHT, OUTLINE);
    }

    fn trim(&self) -> Color {
        Color::of(self.mage.id.seat).darker(0.6 * self.pose.fallen)
    }

    fn robe(&self, color: Color) {
        let sway = 0.5 * self.pose.breath * (1.0 - self.pose.fallen);
        let tail = (-6.8 + sway, 0.6);
        self.shape([(0.0, 13.0), (-3.2, 12.4), (-4.6, 6.0), tail, tail, (-1.0, 0.0)], self.trim().darker(0.15));
        let (heel, toe) = ((-4.8, 0.0), (4.8, 0.0));
        self.shape([(-2.4, 12.8), (2.6, 12.8), (2.9, 6.5), toe, toe, (0.0, -1.2), heel, heel, (-2.8, 6.5)], color);
        let line = |corners: [(f64, f64); 3]| self.pen.lines([corners.map(|(forwards, up)| self.at(forwards, up))]);
        line([(-3.9, 1.0), (0.0, 0.3), (3.9, 1.0)]).stroke(color.lighter(0.55), 0.5);
        line([(-1.0, 5.6), (-1.3, 3.5), (-1.9, 1.6)]).stroke(color.darker(0.45), 0.3);
        line([(-2.6, 6.9), (0.2, 6.5), (2.7, 6.9)]).stroke(Color::hex(0x3b2a22), 0.9);
        self.pen.circle(self.at(0.8, 6.55), 0.6).fill(GOLD.darker(0.6 * self.pose.fallen));
    }

    fn head(&self) {
        // A mage keeps its face from one match to the next.
        let looks: usize = self.mage.name.bytes().map(usize::from).sum::<usize>() + usize::from(self.mage.id.slot);
        let [skin, hair] = [SKINS[looks % SKINS.len()], HAIRS[looks % HAIRS.len()]].map(Color::hex);
        self.shape([(-2.6, 15.6), (1.0, 16.0), (0.4, 11.0), (-3.4, 9.6)], hair);
        self.pen.circle(self.at(0.6, 13.6), 2.35).fill(skin.lighter(self.pose.flash)).stroke(Color::NIGHT, OUTLINE);
        if looks.is_multiple_of(2) {
            let tip = (1.6, 7.8);
            self.shape([(-1.6, 13.3), (1.2, 12.4), (3.3, 13.2), (3.0, 10.6), tip, tip, (-0.9, 10.6)], hair);
        }
        for forwards in [0.7, 2.1] {
            self.pen.line(self.at(forwards, 14.0), self.at(forwards, 13.6)).stroke(Color::NIGHT, 0.52);
        }
    }

    fn hand(&self) -> (f64, f64) {
        (5.4 + 1.2 * self.pose.staff_raised, 8.0 + 3.0 * self.pose.staff_raised)
    }

    fn arm(&self, color: Color) {
        let (forwards, up) = self.hand();
        let cuff = (forwards - 1.2, up - 2.6);
        self.shape(
            [(-1.2, 11.4), (1.2, 11.2), (forwards - 0.2, up + 1.2), cuff, cuff, (-0.6, 8.2)],
            color.darker(0.12),
        );
        self.pen.circle(self.at(forwards, up), 0.85).fill(Color::hex(0xf0e6d2)).stroke(Color::NIGHT, OUTLINE);
    }

    fn staff(&self) {
        let (forwards, up) = self.hand();
        let hand = self.at(forwards, up);
        let head = self.at(6.0, 16.0).towards(self.at(RAISED_STAFF.0, RAISED_STAFF.1), self.pose.staff_raised);
        self.pole(head.towards(hand, 2.0), head.towards(hand, 0.2));
        let school = School::of(self.mage.element);
        glow(self.pen, head, 4.5 + 0.5 * self.pose.breath, school.color(), 0.7);
        self.pen.placed(head, 0.0, 1.9, || school.emblem(self.pen));
    }

    fn dropped_staff(&self) {
        let [foot, head] = points([(-5.0 * self.facing, 2.0), (9.0 * self.facing, 0.4)]);
        self.pole(foot, head);
    }

    fn pole(&self, foot: Point, head: Point) {
        self.pen.line(foot, head).stroke(Color::NIGHT, 0.65 + 2.0 * OUTLINE).stroke(Color::hex(0x9a6b40), 0.65);
    }

    /// The hat keeps its shape as it comes down.
    fn hat(&self, color: Color) {
        let droop = 0.4 * self.pose.breath * (1.0 - self.pose.fallen);
        self.pen.placed(self.at(0.2, 15.5), (-0.1 - 0.25 * self.pose.fallen) * self.facing, 1.0, || {
            let at = |(forwards, up): (f64, f64)| point(forwards * self.facing, -up);
            self.shade(ellipse(Point::ZERO, 5.0, 1.0).collect(), color.darker(0.25));
            let (back, front, tip) = ((-2.7, 0.2), (2.7, 0.2), (-3.8, 5.6 + droop));
            let cone = [back, back, (0.0, -0.3), front, front, (1.3, 4.0), (-0.4, 7.2), tip, tip, (-1.3, 4.7)];
            self.shade(softened(cone.map(at)), color);
            self.pen.lines([[(-2.2, 0.9), (0.0, 0.6), (2.2, 0.9)].map(at)]).stroke(self.trim(), 0.8);
            self.pen
                .polygon(star(at((0.1, 3.0)), 4, [0.3, 0.85], 0.0))
                .fill(color.lighter(0.8 - 0.6 * self.pose.fallen));
        });
    }
}
