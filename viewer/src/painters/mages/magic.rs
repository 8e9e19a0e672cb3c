//! A spell on its way, from the glow on the caster's staff to what it does where it lands.

use std::f64::consts::PI;

use fuelpit_mages::{Event, MageId};

use super::act::{Act, GONE, IMPACT, RELEASE, subject};
use super::figure::RAISED_STAFF;
use super::impacts::{Burst, bolt};
use super::school::{School, flame};
use super::shapes::{BAD, GOOD, glow, points, scatter, star};
use crate::canvas::{Color, Pen, Point, point, ramp};

pub(super) fn paint(pen: &Pen, act: &Act) {
    let Some(caster) = act.mover().filter(|_| act.age < GONE) else { return };
    let place = act.place(caster);
    let staff = place.at(RAISED_STAFF.0, RAISED_STAFF.1);
    let Some(spell) = act.spell() else {
        if matches!(act.events[0], Event::Fumbled { .. }) {
            pen.faded(act.afterglow(), || {
                pen.placed(staff, 0.0, place.scale, || Burst { pen, time: act.aftermath() }.smoke())
            });
        }
        return;
    };

    let school = School::of(spell.element);
    let charge = ramp(act.age, 0.05, RELEASE) * ramp(act.age, GONE, RELEASE);
    glow(pen, staff, 13.0 * charge * place.scale, school.color(), 0.9);
    for target in act.targets() {
        Flight { pen, school, from: staff, to: act.place(target).chest(), age: act.age }.paint();
    }
    for event in act.events {
        if let Some(mage) = subject(event) {
            pen.faded(act.afterglow(), || landing(pen, act, school, mage, event));
        }
    }
}

fn landing(pen: &Pen, act: &Act, school: School, mage: MageId, event: &Event) {
    let (place, burst) = (act.place(mage), Burst { pen, time: act.aftermath() });
    let size = if act.spell().is_some_and(|spell| spell.group) { 0.75 } else { 1.0 };
    let draw = |size: f64, draw: &dyn Fn()| pen.placed(place.chest(), 0.0, size * place.scale, draw);
    match *event {
        Event::Hit { critical: true, .. } => draw(size * 1.25, &|| {
            burst.critical();
            burst.of(school);
        }),
        Event::Hit { .. } => draw(size, &|| burst.of(school)),
        Event::Rebounded { .. } => draw(1.0, &|| burst.shock(BAD)),
        Event::Healed { .. } | Event::Leeched { .. } => draw(1.0, &|| burst.healing(GOOD)),
        Event::Shifted { change, .. } => draw(1.0, &|| burst.arrows(change)),
        Event::Dodged { .. } => draw(1.0, &|| burst.whiff(place.facing)),
        Event::Wasted { .. } => draw(0.6, &|| burst.smoke()),
        Event::Fainted { .. } => draw(1.0, &|| burst.spirit()),
        Event::Mustered | Event::Passed { .. } | Event::Fumbled { .. } | Event::Cast { .. } => {}
    }
}

struct Flight<'a> {
    pen: &'a Pen<'a>,
    school: School,
    from: Point,
    to: Point,
    age: f64,
}

impl Flight<'_> {
    fn paint(&self) {
        let flown = ramp(self.age, RELEASE, IMPACT);
        if flown > 0.0 {
            // The trail lingers, so that a paused picture shows who cast at whom.
            self.pen
                .faded(ramp(self.age, GONE, 1.0) * (1.0 - 0.35 * ramp(self.age, IMPACT, 1.0)), || self.trail(flown));
        }
        if flown > 0.0 && flown < 1.0 {
            let (head, ahead) = (self.at(flown), self.at(flown + 0.01));
            glow(self.pen, head, 9.0, self.school.color(), 0.9);
            self.pen.placed(head, (ahead - head).angle(), 3.0, || self.missile());
        }
    }

    fn at(&self, share: f64) -> Point {
        let lob = match self.school {
            School::Thunder | School::Ice => 0.0,
            School::Fire | School::Arcane(_) => 7.0,
            School::Water => 10.0,
            School::Earth => 17.0,
        };
        self.from.towards(self.to, share) - point(0.0, lob * (PI * share).sin())
    }

    fn trail(&self, flown: f64) {
        const STEPS: u32 = 30;
        let (pen, color) = (self.pen, self.school.color());
        if self.school == School::Thunder {
            return bolt(pen, self.from, self.at(flown), (self.age * 24.0) as u32);
        }
        let shares = || (0..=STEPS).map(|step| flown * f64::from(step) / f64::from(STEPS));
        let strand = |sway: f64| {
            shares().map(move |share| {
                self.at(share) + point(0.0, sway * (share * 20.0 - self.age * 25.0).sin() * (PI * share).sin())
            })
        };
        pen.shining(|| {
            pen.lines([strand(0.0)]).stroke(color.alpha(0.18), 2.6).stroke(color.alpha(0.6), 0.7);
            if matches!(self.school, School::Water | School::Arcane(_)) {
                pen.lines([strand(1.8), strand(-1.8)]).stroke(color.lighter(0.4).alpha(0.7), 0.35);
            }
        });
        for (share, index) in shares().zip(0..).step_by(2) {
            let drift = (self.age - RELEASE) * 4.0 * (scatter(index, 1) - 0.5);
            let (at, size) = (self.at(share) + point(0.0, drift), 0.3 + 0.9 * share * scatter(index, 2));
            match self.school {
                School::Fire => {
                    pen.polygon(flame(at, 1.7 * size)).fill(color.mix(Color::hex(0xffd96a), scatter(index, 3)))
                }
                School::Earth => pen.polygon(star(at, 3, [0.8 * size, size], share * 40.0)).fill(Color::hex(0xa98456)),
                School::Water => pen.circle(at, 0.7 * size).stroke(color.lighter(0.6), 0.2),
                _ => pen.polygon(star(at, 4, [0.4 * size, 1.5 * size], 0.0)).fill(color.lighter(0.6)),
            };
        }
    }

    /// It flies towards positive x.
    fn missile(&self) {
        let (pen, color) = (self.pen, self.school.color());
        match self.school {
            School::Fire | School::Water => pen.placed(Point::ZERO, -PI / 2.0, 1.3, || self.school.emblem(pen)),
            School::Ice => {
                let shard = points([(1.6, 0.0), (-0.3, 0.42), (-1.4, 0.0), (-0.3, -0.42)]);
                pen.polygon(shard).fill(color).stroke(Color::WHITE, 0.1);
            }
            School::Earth => {
                pen.polygon(star(Point::ZERO, 4, [0.85, 1.05], self.age * 30.0))
                    .fill(Color::hex(0x8f6e48))
                    .stroke(Color::NIGHT, 0.1);
            }
            School::Thunder | School::Arcane(_) => {
                pen.polygon(star(Point::ZERO, 4, [0.35, 1.2], self.age * 30.0)).fill(color.lighter(0.6));
            }
        }
    }
}
