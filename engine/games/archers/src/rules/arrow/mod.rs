//! An arrow's tick.

mod impact;
mod steering;

use std::ops::ControlFlow;

use super::motion::{AXES, DOWN, RIGHT, approach};
use super::scenery::{BLAST, SUPER_BLAST};
use super::terrain::Obstacle;
use super::{Fate, Tick, count_down};
use crate::{Archer, Arrow, ArrowState, ArrowType, Body, Kind, UNIT, Vec2};

const GRAVITY: i32 = 32;
const FALL_SPEED: i32 = 1280;
const DRAG: i32 = 8;
const DRILL_SPEED: i32 = 640;
const DRILL_TICKS: u8 = 90;
const SCATTER_SPEED: Vec2 = Vec2::new(256, 512);

/// What sets one type of arrow apart.
pub(super) struct Fletching {
    speed: i32,
    /// The ticks of `shooting`.
    flight: u8,
    steering: Steering,
    /// The radius of its explosion.
    pub(super) blast: Option<i32>,
    /// The ticks from sticking to exploding. With one, it also explodes on a hit.
    fuse: u8,
    /// How many an item gives.
    pub(super) bundle: usize,
}

enum Steering {
    Straight,
    Seek,
    Turn,
    Weave,
}

impl ArrowType {
    pub(super) const fn fletching(self) -> Fletching {
        const NORMAL: Fletching =
            Fletching { speed: 1280, flight: 18, steering: Steering::Seek, blast: None, fuse: 0, bundle: 2 };
        match self {
            Self::Normal | Self::Bramble | Self::Drill => NORMAL,
            Self::Bomb => Fletching { blast: Some(BLAST), fuse: 30, ..NORMAL },
            Self::SuperBomb => Fletching { blast: Some(SUPER_BLAST), fuse: 45, bundle: 1, ..NORMAL },
            Self::Laser => Fletching { speed: 1792, flight: 180, steering: Steering::Straight, ..NORMAL },
            Self::Bolt => Fletching { speed: 1536, flight: 45, steering: Steering::Turn, ..NORMAL },
            Self::Feather => Fletching { speed: 896, flight: 240, steering: Steering::Weave, ..NORMAL },
            Self::Trigger => Fletching { blast: Some(BLAST), ..NORMAL },
            Self::Prism => Fletching { bundle: 1, ..NORMAL },
            Self::Toy => Fletching { bundle: 3, ..NORMAL },
        }
    }
}

impl Arrow {
    pub(super) fn launch_speed(&self) -> Vec2 {
        self.heading.with_length(self.arrow_type.fletching().speed)
    }

    fn start_falling(&mut self) {
        (self.state, self.timer, self.host) = (ArrowState::Falling, 0, None);
    }

    /// A laser is an ordinary arrow from here on.
    fn lose_momentum(&mut self) {
        self.state = ArrowState::Gravity;
        if self.arrow_type == ArrowType::Laser {
            self.arrow_type = ArrowType::Normal;
        }
    }
}

impl Tick<'_> {
    pub(super) fn spawn_arrow(&mut self, owner: &Archer, arrow_type: ArrowType, at: Vec2) -> &mut Arrow {
        let arrow = Arrow {
            id: self.new_id(),
            arrow_type,
            state: ArrowState::Falling,
            body: Body::at(at, Arrow::SIZE),
            player: None,
            shooter: owner.id,
            heading: RIGHT,
            age: 0,
            timer: 0,
            fuse: 0,
            turns: 0,
            host: None,
        };
        self.view.arrows.push_mut(arrow)
    }

    /// Tosses an arrow out of a quiver.
    pub(super) fn scatter(&mut self, owner: &Archer, arrow_type: ArrowType) {
        let across = self.rng.below(2 * SCATTER_SPEED.x as u32 + 1) as i32 - SCATTER_SPEED.x;
        self.spawn_arrow(owner, arrow_type, owner.body.center()).body.speed = Vec2::new(across, SCATTER_SPEED.y);
    }

    pub(super) fn move_arrows(&mut self) {
        self.each(|_: &Arrow| true, Self::run_arrow);
    }

    fn run_arrow(&mut self, arrow: &mut Arrow) -> Fate {
        arrow.age = arrow.age.saturating_add(1);
        if count_down(&mut arrow.fuse) && arrow.fuse == 0 {
            return self.detonate(arrow);
        }
        match arrow.state {
            ArrowState::Shooting | ArrowState::Gravity | ArrowState::Drilling => {
                return self.fly(arrow).break_value().unwrap_or(Fate::Stays);
            }
            ArrowState::Stuck | ArrowState::Buried => self.follow_host(arrow),
            ArrowState::Falling => {
                arrow.timer = arrow.timer.saturating_add(1);
                self.weigh(&mut arrow.body);
                self.glide(&mut arrow.body);
                if self.is_grounded(&arrow.body) {
                    arrow.body.stop();
                    arrow.state = ArrowState::LayingOnGround;
                }
            }
            ArrowState::LayingOnGround if !self.is_grounded(&arrow.body) => arrow.start_falling(),
            ArrowState::LayingOnGround => {}
        }
        Fate::Stays
    }

    fn follow_host(&self, arrow: &mut Arrow) {
        let Some(host) = arrow.host else { return };
        match self.view.entity(host).filter(|host| host.is_collidable() || arrow.state == ArrowState::Buried) {
            Some(host) => arrow.body.shift(host.body.moved),
            None => arrow.start_falling(),
        }
    }

    /// Breaks off as soon as something ends this tick's flight.
    fn fly(&mut self, arrow: &mut Arrow) -> ControlFlow<Fate> {
        self.accelerate(arrow)?;
        self.meet_targets(arrow)?;
        for axis in AXES {
            let (step, pixels) = arrow.body.begin_move(axis);
            for _ in 0..pixels {
                self.try_step(arrow, step)?;
                arrow.body.shift(step * UNIT);
                self.meet_targets(arrow)?;
            }
        }
        match arrow.state {
            // It has landed once it touches the ground, and does not skid along it for another tick.
            ArrowState::Gravity if arrow.body.speed.y < 0 && arrow.arrow_type != ArrowType::Drill => {
                self.try_step(arrow, DOWN)?;
            }
            ArrowState::Drilling if !self.terrain.is_solid(arrow.body.rect()) => {
                (arrow.arrow_type, arrow.state) = (ArrowType::Normal, ArrowState::Shooting);
                arrow.body.speed = arrow.body.speed.with_length(ArrowType::Normal.fletching().speed);
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn accelerate(&mut self, arrow: &mut Arrow) -> ControlFlow<Fate> {
        let Fletching { flight, steering, .. } = arrow.arrow_type.fletching();
        if arrow.state == ArrowState::Shooting && arrow.timer >= flight {
            arrow.lose_momentum();
        }
        match arrow.state {
            ArrowState::Shooting => {
                self.steer(arrow, &steering);
                arrow.timer += 1;
            }
            ArrowState::Drilling if arrow.turns >= DRILL_TICKS - 1 => return ControlFlow::Break(Fate::Gone),
            ArrowState::Drilling => arrow.turns += 1,
            _ => {
                self.pull(&mut arrow.body, FALL_SPEED, GRAVITY);
                approach(&mut arrow.body.speed.x, 0, DRAG);
            }
        }
        ControlFlow::Continue(())
    }

    fn try_step(&mut self, arrow: &mut Arrow, step: Vec2) -> ControlFlow<Fate> {
        let rect = arrow.body.rect();
        let obstacle = if arrow.arrow_type == ArrowType::Drill {
            let next = rect.shifted(step);
            if arrow.state != ArrowState::Drilling && self.terrain.is_solid(next) {
                arrow.state = ArrowState::Drilling;
                arrow.body.speed = arrow.body.speed.with_length(DRILL_SPEED);
            }
            let granite = self.terrain.of_kind(Kind::GraniteBlock).find(|granite| granite.rect.overlaps(next));
            granite.map(|granite| Obstacle::Block(granite.id))
        } else {
            self.terrain.obstacle(rect, step)
        };
        match obstacle {
            Some(obstacle) => ControlFlow::Break(self.meet_solid(arrow, obstacle, step)),
            None => ControlFlow::Continue(()),
        }
    }
}
