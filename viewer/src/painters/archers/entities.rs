//! Everything but archers and arrows. Most kinds are the sprite of their name, treated as their family is.

use fuelpit_archers::{ChestType, Entity, Family, Kind, State, UNIT, Variant, Vec2};

use super::arrows;
use super::art::{self, GOLD, INK};
use super::figures::faced;
use super::film::{heading, pixel, place, short_way};
use super::frame::Frame;
use crate::canvas::pixels::{Bitmap, Blend, Palette};
use crate::canvas::{Color, Point, point, ramp};

const ALARM: Color = Color::hex(0xff4a55);
/// The pixels at each edge of a sprite that do not repeat when it is stretched.
const BORDER: i32 = 2;

/// From the back to the front.
const LAYERS: [&[Family]; 4] = [
    &[Family::Portal, Family::Surface],
    &[Family::Block, Family::Mover, Family::Prop],
    &[Family::Loot, Family::Remains, Family::Boss],
    &[Family::Monster, Family::Satellite, Family::Hazard, Family::Shot],
];

/// The most particular sprite that there is for an entity.
pub(super) fn sprite_name(kind: Kind, variant: Variant, state: State) -> String {
    let plain = match variant {
        Variant::Item(item) => item.arrow_type().map_or(format!("item.{item}"), |arrow| format!("arrow.{arrow}")),
        Variant::Chest(ChestType::Large, _) => "chest.large".into(),
        Variant::Sub(sub_type) if art::has(&format!("{kind}.{sub_type}")) => format!("{kind}.{sub_type}"),
        _ => kind.to_string(),
    };
    Some(format!("{plain}.{state}")).filter(|name| art::has(name)).unwrap_or(plain)
}

impl Frame<'_> {
    pub(super) fn chains(&mut self) {
        for chain in self.world.level().placements.iter().filter(|placement| placement.kind == Kind::Chain) {
            let from = chain.pos / UNIT;
            self.chain(place(from), heading(from.to(chain.to.unwrap_or(from))));
        }
    }

    pub(super) fn entities(&mut self) {
        for families in LAYERS {
            let listed = self.view.entities.iter().filter(|entity| entity.is_listed());
            listed.filter(|entity| families.contains(&entity.kind.family())).for_each(|entity| self.entity(entity));
        }
    }

    fn entity(&mut self, entity: &Entity) {
        let centre = self.spot(&entity.body);
        match (entity.kind, entity.kind.family()) {
            // An explosion is drawn from its event, which outlasts it, and floods go over everything.
            (Kind::Explosion | Kind::Miasma | Kind::Lava, _) => {}
            (Kind::PlayerCorpse, _) => self.corpse(entity),
            (Kind::ShockCircle, _) => self.shock_circle(entity, centre),
            (Kind::KingReaperBeam, _) => self.beam(entity, centre),
            (Kind::Tornado, _) => self.tornado(entity, centre),
            (_, Family::Portal) => self.portal(entity, centre),
            (Kind::FakeWall, _) => self.film.stamp(&self.scenery.wall(entity.body.rect()), centre),
            (Kind::Item, _) => self.item(entity, centre),
            (Kind::SpikeBall, _) => self.spike_ball(entity, centre),
            (Kind::Brambles | Kind::FloorMiasma | Kind::DreadTentacle, _) => self.growth(entity, centre),
            (_, Family::Surface) => self.strip(entity, centre, 1.0),
            (_, Family::Block | Family::Mover) => self.block(entity, centre),
            (_, Family::Shot) => self.shot(entity, centre),
            _ => self.creature(entity, centre),
        }
    }

    fn palette_of(&self, entity: &Entity) -> Palette {
        match (entity.variant, entity.kind) {
            (Variant::Sub(sub_type), _) => art::dyed(sub_type.name()),
            (Variant::Chest(chest_type, _), _) => art::dyed(&format!("chest.{chest_type}")),
            (_, Kind::Hat) => self.dress(entity.player),
            (_, Kind::SwitchBlock) => art::dyed(if entity.facing > 0 { "blue" } else { "red" }),
            _ => self.scenery.palette().clone(),
        }
    }

    fn sprite_of(&self, entity: &Entity) -> Bitmap {
        let name = sprite_name(entity.kind, entity.variant, entity.state);
        let frame = match entity.kind {
            Kind::EnemyAttack => usize::from(entity.timer / 4),
            _ => self.beat(if entity.state == State::Attack { 4 } else { 9 }) + entity.id as usize,
        };
        art::sprite(&name, frame, &self.palette_of(entity))
    }

    /// Monsters, bosses, props, chests and hats.
    fn creature(&mut self, entity: &Entity, centre: Point) {
        let is_winding_up = entity.state == State::Attack && !entity.can_hurt();
        let mut sprite = faced(self.sprite_of(entity), entity.facing);
        if entity.kind == Kind::Worm {
            sprite = rooted(&sprite, entity.surface());
        }
        if (entity.immune > 0 || is_winding_up || entity.is_dead()) && self.blinks(3) {
            sprite = sprite.recolored(|color| color.lighter(0.75));
        }
        let is_attacking = entity.kind.family() == Family::Monster && entity.can_hurt();
        let mut sprite = sprite.outlined(if is_attacking { ALARM } else { INK });
        if entity.state == State::Appearing {
            sprite = sprite.recolored(|color| color.lighter(0.6).faded(ramp(entity.timer.into(), 0.0, 30.0)));
        }
        match (entity.kind, entity.state) {
            (Kind::Lantern | Kind::FlamingSkull, _) => self.film.glow(centre, 26.0, Color::hex(0xff9a40).alpha(0.5)),
            (Kind::Chest, State::Closed | State::Opening) => self.film.glow(centre, 16.0, GOLD.alpha(0.4)),
            (Kind::Orb | Kind::EvilCrystal, _) => self.film.glow(centre, 14.0, Color::WHITE.alpha(0.3)),
            _ if entity.kind.family() == Family::Boss => self.film.glow(centre, 36.0, ALARM.alpha(0.4)),
            _ => {}
        }
        if matches!(entity.kind.family(), Family::Boss | Family::Satellite | Family::Hazard) {
            self.film.stamp(&sprite, centre);
        } else {
            let feet = centre + point(0.0, f64::from(entity.body.size.y / 2));
            self.film.stand(&sprite, feet + self.tremor(entity.state == State::Opening));
        }
        if entity.has_shield() {
            self.bubble(centre, 0.75 * f64::from(entity.body.size.y), Color::hex(0xd9a8ff));
        }
    }

    fn item(&mut self, item: &Entity, centre: Point) {
        let centre = centre + point(0.0, 1.2 * (self.time * 0.1).sin() - 1.0);
        let arrow_type = item.item_type().and_then(|item| item.arrow_type());
        self.film.glow(centre, 15.0, item.item_type().map_or(GOLD, arrows::item_color).alpha(0.6));
        let sprite = self.sprite_of(item);
        if arrow_type.is_some() {
            let upright = sprite.turned(-1).outlined(INK);
            [-2.0, 2.0].into_iter().for_each(|side| self.film.stamp(&upright, centre + point(side, side / 2.0 - 2.0)));
        } else {
            self.film.stamp(&sprite.outlined(INK), centre);
        }
    }

    fn shot(&mut self, shot: &Entity, centre: Point) {
        let sprite = self.sprite_of(shot);
        let sprite = match shot.kind {
            Kind::TechnoMissile | Kind::CataclysmMissile => sprite.rotated(heading(shot.direction()).angle()),
            Kind::CataclysmBlade => sprite.rotated(self.time * 0.35),
            _ => sprite,
        };
        let opacity = if shot.state == State::Warning && self.blinks(4) { 0.4 } else { 1.0 };
        self.film.glow(centre, f64::from(shot.body.size.x) + 5.0, ALARM.alpha(0.6));
        self.film.stamp(&sprite.outlined(INK).recolored(|color| color.faded(opacity)), centre);
    }

    fn block(&mut self, block: &Entity, centre: Point) {
        let Vec2 { x: width, y: height } = block.body.size;
        let mut sprite = self.sprite_of(block).stretched([width, height], BORDER);
        let mark = art::sprite(&format!("{}.mark", block.kind), self.beat(20), &self.palette_of(block));
        sprite.blit(&mark, [(width - mark.size()[0]) / 2, (height - mark.size()[1]) / 2], Blend::Over);
        if block.is_about_to_switch() && self.blinks(6) {
            sprite = sprite.recolored(|color| color.tinted(Color::WHITE, 0.5));
        }
        let sprite = if block.is_collidable() { sprite.outlined(INK) } else { phantom(&sprite) };
        self.film.stamp(&sprite, centre + self.tremor(block.state == State::Shaking));
    }

    /// A hazard that shows faintly before it hurts.
    fn growth(&mut self, growth: &Entity, centre: Point) {
        let opacity = if growth.can_hurt() {
            1.0
        } else if self.blinks(4) {
            0.5
        } else {
            0.3
        };
        let Vec2 { x: width, y: height } = growth.body.size;
        let sprite = match growth.kind {
            Kind::FloorMiasma => return self.strip(growth, centre, opacity),
            Kind::Brambles => {
                let across = if height > width { Vec2::new(-1, 0) } else { Vec2::new(0, -1) };
                let is_held = self.world.level().grid.overlaps(growth.body.rect().shifted(across));
                rooted(&self.sprite_of(growth), if is_held { across } else { -across })
            }
            _ => {
                let straight = self.sprite_of(growth).stretched([width, height], 6);
                let sway = |y: i32| ((f64::from(y) * 0.2 + self.time * 0.2).sin() * 1.5).round() as i32;
                Bitmap::shaded([width + 4, height], |[x, y]| straight.get([x - 2 + sway(y), y]))
            }
        };
        self.film.stamp(&sprite.outlined(INK).recolored(|color| color.faded(opacity)), centre);
    }

    /// Something that lies along a floor. A thin one sinks into it.
    fn strip(&mut self, strip: &Entity, centre: Point, opacity: f64) {
        let Vec2 { x: width, y: height } = strip.body.size;
        let sprite = self.sprite_of(strip);
        let sprite = sprite.stretched([width, sprite.size()[1]], BORDER).recolored(|color| color.faded(opacity));
        if strip.kind == Kind::HotCoals {
            self.film.glow(centre, f64::from(width.min(40)), Color::hex(0xff6a20).alpha(0.4));
        }
        let [x, y] = pixel(centre);
        let top = y + (height / 2).max(3) - sprite.size()[1];
        self.film.blit(&sprite, [x - width / 2, top], Blend::Over);
    }

    fn spike_ball(&mut self, ball: &Entity, centre: Point) {
        if let Some(pivot) = ball.route.map(|route| place(route.from)) {
            self.chain(pivot, short_way(pivot, centre));
            self.film.disc(pivot, 3.0, INK);
            self.film.disc(pivot, 2.0, art::common().color(b'4'));
        }
        self.film.stamp(&self.sprite_of(ball).outlined(INK), centre);
    }

    fn chain(&mut self, from: Point, offset: Point) {
        let (link, links) = (art::sprite("link", 0, &art::common()), (offset.length() / 3.0).round().max(1.0));
        (0..=links as i32).for_each(|step| self.film.stamp(&link, from + offset * (f64::from(step) / links)));
    }

    fn tremor(&self, is_shaking: bool) -> Point {
        point(if is_shaking && self.blinks(2) { 1.0 } else { 0.0 }, 0.0)
    }
}

/// Turns what stands on a floor, to stand on the surface that lies this way from it.
fn rooted(sprite: &Bitmap, surface: Vec2) -> Bitmap {
    sprite.turned(if surface.y > 0 { 2 } else { -surface.x })
}

/// A block that can be passed: a faint face in a dotted frame.
fn phantom(block: &Bitmap) -> Bitmap {
    let [width, height] = block.size();
    Bitmap::shaded(block.size(), |[x, y]| {
        let is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        block.get([x, y]).faded(if is_edge && (x + y) % 4 < 2 { 0.8 } else { 0.15 })
    })
}
