//! What happens when a flying arrow meets something.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::rules::harm::{Blow, Harm};
use crate::rules::terrain::Obstacle;
use crate::rules::{Fate, Tick};
use crate::{Archer, ArcherState, Arrow, ArrowState, ArrowType, Cause, Entity, Event, Family, Id, Kind, State, Vec2};

/// The age at which an arrow can hit its shooter.
const ARMING_TICKS: u8 = 12;
const LASER_BOUNCES: u8 = 5;
const TOY_SHOVE: i32 = 512;
const BRAMBLE_REACH: i32 = 25;

impl Tick<'_> {
    pub(super) fn meet_targets(&mut self, arrow: &mut Arrow) -> ControlFlow<Fate> {
        let rect = arrow.body.rect();
        for index in 0..self.view.archers.len() {
            let archer = &self.view.archers[index];
            if archer.body.rect().overlaps(rect) && (archer.id != arrow.shooter || arrow.age >= ARMING_TICKS) {
                self.meet_archer(arrow, index)?;
            }
        }
        if !arrow.is_dangerous() {
            return Continue(());
        }
        let mut entities = self.view.entities.iter();
        if let Some(index) = entities.position(|entity| entity.is_a_target() && entity.body.rect().overlaps(rect)) {
            let mut flight = Continue(());
            self.apply(index, |tick, entity| {
                let fate;
                (flight, fate) = tick.meet_entity(arrow, entity);
                fate
            });
            flight?;
        }
        let clashes = |arrow: &Arrow| arrow.is_dangerous() && arrow.state != ArrowState::Drilling;
        let mut others = self.view.arrows.iter_mut().filter(|other| other.id != arrow.id && clashes(other));
        if let Some(other) = others.find(|other| clashes(arrow) && other.body.rect().overlaps(rect)) {
            other.drop_back();
            return Break(self.deflect(arrow));
        }
        Continue(())
    }

    fn meet_archer(&mut self, arrow: &mut Arrow, index: usize) -> ControlFlow<Fate> {
        let archer = self.view.archers[index];
        let blow = Blow::new(Cause::Arrow, arrow.player);
        if arrow.arrow_type == ArrowType::Toy {
            if self.are_allies(arrow.player, archer.player) || !archer.can_hurt() {
                return Continue(());
            }
            self.view.archers[index].let_go();
            self.view.archers[index].body.speed += arrow.body.speed.with_length(TOY_SHOVE);
            return Break(self.deflect(arrow));
        }
        if archer.state == ArcherState::Dodging && !self.is_doomed(&archer) {
            return Break(self.catch(arrow, index));
        }
        if !self.is_exposed(&archer, &blow) {
            return Continue(());
        }
        Break(match arrow.arrow_type {
            arrow_type if arrow_type.fletching().fuse > 0 => self.detonate(arrow),
            ArrowType::Prism if !archer.shield => {
                self.view.archers[index].freeze();
                self.make_prism(archer.body.center())
            }
            _ => match self.strike(index, blow) {
                Harm::Killed => {
                    self.view.archers[index].body.speed += arrow.body.speed / 4;
                    arrow.lodge(ArrowState::Buried, Some(archer.id));
                    Fate::Stays
                }
                _ => self.deflect(arrow),
            },
        })
    }

    fn catch(&mut self, arrow: &mut Arrow, index: usize) -> Fate {
        let archer = &mut self.view.archers[index];
        if archer.quiver.is_full() {
            return self.deflect(arrow);
        }
        archer.quiver.add(arrow.arrow_type);
        let event = Event::Caught { player: archer.player, at: arrow.body.center(), arrow_type: arrow.arrow_type };
        self.emit(event);
        Fate::Gone
    }

    /// Returns what becomes of the arrow, and of the entity.
    fn meet_entity(&mut self, arrow: &mut Arrow, entity: &mut Entity) -> (ControlFlow<Fate>, Fate) {
        let parries = match entity.kind {
            Kind::SpikeBall | Kind::EnemyAttack => true,
            Kind::Birdman => entity.can_hurt(),
            _ => false,
        };
        if parries {
            return (Break(self.deflect(arrow)), Fate::Stays);
        }
        if entity.is_enemy() && arrow.arrow_type.fletching().fuse > 0 {
            return (Break(self.detonate(arrow)), Fate::Stays);
        }
        if entity.kind.family() == Family::Monster && arrow.arrow_type == ArrowType::Prism {
            entity.enter(State::Resting);
            entity.body.stop();
            return (Break(self.make_prism(entity.body.center())), Fate::Stays);
        }
        let fate = self.hit(entity, arrow.player, arrow.body.speed.x);
        let flight = match entity.kind {
            Kind::Slime | Kind::Icicle | Kind::Orb | Kind::Dummy => Continue(()),
            _ if entity.is_dead() => {
                arrow.lodge(ArrowState::Buried, Some(entity.id));
                Break(Fate::Stays)
            }
            _ => Break(self.deflect(arrow)),
        };
        (flight, fate)
    }

    pub(super) fn meet_solid(&mut self, arrow: &mut Arrow, obstacle: Obstacle, step: Vec2) -> Fate {
        let (at, arrow_type) = (arrow.body.center(), arrow.arrow_type);
        if arrow_type == ArrowType::Toy {
            return self.deflect(arrow);
        }
        let host = match obstacle {
            Obstacle::Tile => None,
            Obstacle::Block(id) => {
                self.each(|block: &Entity| block.id == id, Self::chip);
                self.survey();
                Some(id)
            }
        };
        match arrow_type {
            ArrowType::Prism => return self.make_prism(at),
            ArrowType::Laser => {
                arrow.body.rebound(arrow.body.speed, step);
                (arrow.heading, arrow.turns) = (arrow.body.speed.signum(), arrow.turns + 1);
                if arrow.turns >= LASER_BOUNCES {
                    arrow.lose_momentum();
                }
                self.emit(Event::ArrowTurned { at, arrow_type });
                return Fate::Stays;
            }
            ArrowType::Bramble => {
                arrow.arrow_type = ArrowType::Normal;
                self.grow_brambles(at, BRAMBLE_REACH, arrow.player);
            }
            _ => {}
        }
        arrow.lodge(ArrowState::Stuck, host);
        if arrow.fuse == 0 {
            arrow.fuse = arrow_type.fletching().fuse;
        }
        self.emit(Event::ArrowStuck { at, arrow_type });
        Fate::Stays
    }

    fn deflect(&mut self, arrow: &mut Arrow) -> Fate {
        arrow.drop_back();
        self.emit(Event::ArrowTurned { at: arrow.body.center(), arrow_type: arrow.arrow_type });
        Fate::Stays
    }

    pub(super) fn detonate(&mut self, arrow: &Arrow) -> Fate {
        if let Some(radius) = arrow.arrow_type.fletching().blast {
            self.explode(arrow.body.center(), radius, arrow.player);
        }
        Fate::Gone
    }

    /// Uses up the arrow. Whoever has its centre at `at` is the prisoner.
    fn make_prism(&mut self, at: Vec2) -> Fate {
        let id = self.spawn(Kind::Prism, at).id;
        self.survey();
        self.emit(Event::Appeared { id, kind: Kind::Prism, at });
        Fate::Gone
    }
}

impl Arrow {
    fn drop_back(&mut self) {
        self.start_falling();
        self.body.speed = Vec2::new(-self.body.speed.x / 4, self.body.speed.y.min(0));
    }

    fn lodge(&mut self, state: ArrowState, host: Option<Id>) {
        let Vec2 { x, y } = self.body.speed;
        let sign = |axis: i32, other: i32| if 2 * axis.abs() > other.abs() { axis.signum() } else { 0 };
        (self.state, self.host, self.heading) = (state, host, Vec2::new(sign(x, y), sign(y, x)));
        self.body.stop();
    }
}

impl Archer {
    fn freeze(&mut self) {
        (self.state, self.aiming) = (ArcherState::Frozen, false);
        self.body.stop();
    }
}
