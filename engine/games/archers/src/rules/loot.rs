//! Chests, items, and picking things up.

use std::iter;

use super::motion::{RIGHT, UP};
use super::{Fate, Tick};
use crate::{Archer, Arrow, Body, ChestType, Entity, Event, ItemType, Kind, Orbs, Quiver, State, Variant, Vec2, WIDTH};

const TOSS_SPEED: i32 = 512;
/// Between the items of a large chest, in px.
const ITEM_SPACING: i32 = 6;
const PICKUP_DELAY: u16 = 20;
/// A bottomless chest gives nothing while this many items and arrows are about, so that an endless match stays small.
const MAX_LITTER: usize = 16;
const EFFECT_TICKS: u16 = 600;
const SLOW_TIME_TICKS: u16 = 300;
const ORBS: [ItemType; 4] = [ItemType::OrbDark, ItemType::OrbTime, ItemType::OrbLava, ItemType::OrbSpace];

impl ItemType {
    /// How likely a chest is to hold it.
    const fn weight(self) -> u32 {
        use ItemType::*;
        match self {
            ArrowNormal | Shield => 6,
            ArrowBomb | ArrowLaser | ArrowBramble | ArrowDrill | ArrowBolt | ArrowFeather | ArrowTrigger | Wings => 3,
            SpeedBoots | Mirror => 2,
            ArrowSuperBomb | ArrowPrism | ArrowToy | Bomb | OrbDark | OrbTime | OrbLava | OrbSpace | OrbChaos => 1,
        }
    }
}

impl Tick<'_> {
    pub(super) fn run_loot(&mut self, entity: &mut Entity) -> Fate {
        match (entity.variant, entity.state) {
            (Variant::Chest(..), State::Closed) if self.is_touched(entity.body.rect()) => entity.enter(State::Opening),
            (Variant::Chest(chest_type, known), State::Opened) if entity.timer == 0 => {
                let contents = if known[0].is_some() { known } else { self.fill(entity, chest_type) };
                self.release(entity, contents);
            }
            (Variant::Item(_), _) => {
                self.weigh(&mut entity.body);
                self.glide(&mut entity.body);
            }
            _ => {}
        }
        Fate::Stays
    }

    /// Draws a chest's contents, which are then its twin's too.
    fn fill(&mut self, chest: &Entity, chest_type: ChestType) -> [Option<ItemType>; 3] {
        let count = if chest_type == ChestType::Large { 3 } else { 1 };
        let contents = std::array::from_fn(|slot| (slot < count).then(|| self.draw_item()));
        if let Some(twin) = self.view.entities.iter_mut().find(|other| Some(other.id) == chest.parent) {
            twin.variant = Variant::Chest(chest_type, contents);
        }
        contents
    }

    fn draw_item(&mut self) -> ItemType {
        let mut tickets = ItemType::ALL.iter().flat_map(|&item| iter::repeat_n(item, item.weight() as usize));
        let ticket = self.rng.below(tickets.clone().count() as u32);
        tickets.nth(ticket as usize).expect("the ticket is one of them")
    }

    fn release(&mut self, chest: &Entity, contents: [Option<ItemType>; 3]) {
        let at = chest.body.center();
        let items = self.view.entities.iter().filter(|entity| entity.kind == Kind::Item).count();
        if items + self.view.arrows.len() >= MAX_LITTER && chest.chest_type() == Some(ChestType::Bottomless) {
            return;
        }
        // Twins lay their items out as mirror images.
        let outward = if at.x < WIDTH / 2 { -ITEM_SPACING } else { ITEM_SPACING };
        for (item_type, place) in contents.into_iter().flatten().zip([0, outward, -outward]) {
            let item = self.spawn(Kind::Item, at + RIGHT * place);
            (item.variant, item.body.speed) = (Variant::Item(item_type), UP * TOSS_SPEED);
        }
        self.emit(Event::ChestOpened { id: chest.id, at });
    }

    pub(super) fn wear_off_orbs(&mut self) {
        let Orbs { dark, time, space } = &mut self.view.orbs;
        [dark, time, space].into_iter().for_each(|left| *left = left.saturating_sub(1));
    }

    pub(super) fn hand_out_pickups(&mut self) {
        self.each(Arrow::can_be_collected, |tick, arrow| {
            let Some(index) = tick.claimant(&arrow.body, |archer| !archer.quiver.is_full()) else { return Fate::Stays };
            let archer = &mut tick.view.archers[index];
            archer.quiver.add(arrow.arrow_type);
            let player = archer.player;
            tick.emit(Event::Collected { player, at: arrow.body.center(), arrow_type: arrow.arrow_type });
            Fate::Gone
        });
        self.each(
            |item: &Entity| item.item_type().is_some_and(|it| it != ItemType::Bomb) && item.timer >= PICKUP_DELAY,
            |tick, entity| {
                let claimant = tick.claimant(&entity.body, |archer| !archer.is_enemy());
                let Some((index, item)) = claimant.zip(entity.item_type()) else { return Fate::Stays };
                tick.give(index, item);
                if let Some(player) = tick.view.archers[index].player {
                    tick.emit(Event::PickedUp { player, at: entity.body.center(), item });
                }
                Fate::Gone
            },
        );
    }

    /// Of the archers who touch a pickup and want it, the nearest, and among those one at random.
    fn claimant(&mut self, pickup: &Body, wants: impl Fn(&Archer) -> bool) -> Option<usize> {
        let rect = pickup.rect();
        let archers = self.view.archers.iter().enumerate();
        let claims = archers
            .filter(|(_, archer)| archer.body.rect().overlaps(rect) && archer.can_hurt() && wants(archer))
            .map(|(index, archer)| (archer.body.offset_to(pickup.pos).length_squared(), index));
        let (nearest, first) = claims.clone().min()?;
        let mut tied = claims.filter(|&(distance, _)| distance == nearest).map(|(_, index)| index);
        match tied.clone().count() {
            1 => Some(first),
            count => tied.nth(self.rng.below(count as u32) as usize),
        }
    }

    fn give(&mut self, index: usize, item: ItemType) {
        let archer = &mut self.view.archers[index];
        if let Some(arrow_type) = item.arrow_type() {
            let arrows = iter::repeat_n(arrow_type, arrow_type.fletching().bundle).chain(archer.quiver.iter());
            archer.quiver = arrows.clone().collect();
            let archer = *archer;
            return arrows.skip(Quiver::CAPACITY).for_each(|spare| self.scatter(&archer, spare));
        }
        match item {
            ItemType::Shield => archer.shield = true,
            ItemType::Wings => archer.wings = true,
            ItemType::SpeedBoots => archer.boots = true,
            ItemType::Mirror => archer.timers.mirror = EFFECT_TICKS,
            ItemType::OrbDark => self.view.orbs.dark = EFFECT_TICKS,
            ItemType::OrbTime => self.view.orbs.time = SLOW_TIME_TICKS,
            ItemType::OrbSpace => self.view.orbs.space = EFFECT_TICKS,
            ItemType::OrbLava => _ = self.spawn(Kind::Lava, Vec2::new(WIDTH / 2, 0)),
            ItemType::OrbChaos => {
                let first = self.rng.below(4) as usize;
                let second = (first + 1 + self.rng.below(3) as usize) % ORBS.len();
                [first, second].into_iter().for_each(|orb| self.give(index, ORBS[orb]));
            }
            _ => {}
        }
    }
}
