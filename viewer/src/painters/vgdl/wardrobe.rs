//! Chooses how each type of a game looks: by its `img`, or else by its name, or else by what it does.

use fuelpit_core::Seat;
use fuelpit_vgdl::{Category, Dice, Kind, Rules, Sprite, SpriteType, State, World};

use super::art::{Entry, Form, SIDE};
use super::name::Name;
use super::pictures::{Facing, Pose};
use super::tiles::Joins;
use crate::canvas::Color;

/// For plain shapes with no `color`, so that types can be told apart.
const SPARE_TINTS: [u32; 8] = [0xe5485c, 0x4cc3ff, 0xffd95a, 0x5ac54f, 0xb583ff, 0xf58a3c, 0xff9cc8, 0x2fd6a3];
/// Floors and walls take only this much of a colour, so that what moves stands out.
const TILE_DYE: f64 = 0.55;
/// The language's colours are pure, and leave no room for shading.
const SOFTENING: f64 = 0.22;

#[derive(Clone, Copy)]
pub(super) struct Costume {
    pub(super) sprite: &'static str,
    pub(super) form: Form,
    pub(super) tint: Color,
    /// For a sprite that has no direction of its own.
    pub(super) facing: Option<Facing>,
}

pub(super) struct Wardrobe {
    costumes: Vec<Costume>,
    /// What lies under everything.
    pub(super) floor: Costume,
}

impl Wardrobe {
    pub(super) fn new(world: &World) -> Self {
        let (rules, start) = (world.rules(), world.start(Dice::quick(0)));
        let kinds = (0..).map(Kind).take(rules.types().len());
        let entries: Vec<_> = kinds.clone().map(|kind| entry(&start, kind)).collect();
        let present = kinds.clone().filter(|&kind| start.sprites_of(kind).next().is_some());
        let floor = known(present.filter_map(|kind| entries[kind.index()].floor).next().unwrap_or("floor"));
        let costumes = kinds.zip(entries).map(|(kind, entry)| costume(rules, kind, entry)).collect();
        Self { costumes, floor: Costume::of(floor) }
    }

    pub(super) fn of(&self, kind: Kind) -> Costume {
        self.costumes[kind.index()]
    }

    /// Rivals wear the colours of their seats.
    pub(super) fn worn_by(&self, state: &State, sprite: &Sprite) -> Costume {
        let costume = self.of(sprite.kind);
        let rival = sprite.player.filter(|_| state.players().len() > 1);
        Costume { tint: rival.map_or(costume.tint, |player| Color::of(Seat(player))), ..costume }
    }
}

impl Costume {
    pub(super) fn named(keyword: &str) -> Self {
        Self::of(known(keyword))
    }

    fn of(entry: &Entry) -> Self {
        Self { sprite: entry.sprite, form: entry.form, tint: entry.tints[0], facing: None }
    }

    /// At rest, alone and at full size.
    pub(super) fn pose(self) -> Pose {
        let Self { sprite, form, tint, facing } = self;
        Pose { sprite, form, tint, frame: 0, facing, joins: Joins::default(), side: SIDE }
    }
}

fn known(keyword: &str) -> &'static Entry {
    Name::new(keyword).entry().expect("a keyword of names.txt")
}

fn img(sprite_type: &SpriteType) -> Name {
    sprite_type.look.img.as_deref().map(Name::new).unwrap_or_default()
}

fn entry(start: &State, kind: Kind) -> &'static Entry {
    let (rules, world) = (start.rules(), start.world());
    let sprite_type = &rules[kind];
    let family = std::iter::successors(Some(sprite_type), |child| Some(&rules[child.parent?]));
    let mut by_name = family.filter_map(|relative| Name::new(&relative.name).entry());
    let by_name = by_name.find(|entry| sprite_type.is_static() || !entry.form.is_floor());
    match (img(sprite_type).entry(), by_name) {
        // Games build walls of floor tiles and of empty space, which here would vanish into the floor.
        (Some(flat), Some(named)) if flat.form == Form::Ground && named.form == Form::Wall => named,
        (Some(flat), Some(named)) if flat.sprite == "space" && !named.form.is_floor() => named,
        (Some(entry), _) | (None, Some(entry)) => entry,
        (None, None) => known(match sprite_type.category() {
            Category::Avatar => "man",
            Category::Resource => "lozenge",
            Category::Portal => "portal",
            Category::Npc => "blob",
            Category::Static if 2 * start.sprites_of(kind).count() as i32 > world.columns() * world.rows() => "tile",
            Category::Static => "block",
            Category::Shot | Category::Movable if sprite_type.oriented => "dart",
            Category::Shot | Category::Movable => "orb",
        }),
    }
}

fn costume(rules: &Rules, kind: Kind, entry: &Entry) -> Costume {
    let sprite_type = &rules[kind];
    let (img, name) = (img(sprite_type), Name::new(&sprite_type.name));
    let is_pictured = img.entry().is_some();
    let usual = if is_pictured || name.entry().is_some() {
        entry.tints[img.number.or(name.number).unwrap_or(1).saturating_sub(1) % entry.tints.len()]
    } else {
        Color::hex(SPARE_TINTS[kind.index() % SPARE_TINTS.len()])
    };
    // Games that take a picture from a library, as in `oryx/tree2`, rely on its colours and often state others.
    let is_from_library = is_pictured && sprite_type.look.img.as_ref().is_some_and(|path| path.contains('/'));
    let stated = sprite_type.look.color.filter(|_| !is_from_library);
    let stated = stated.map(|[red, green, blue]| Color::from_rgba([red, green, blue, 255]).lighter(SOFTENING));
    let tint = match stated.or(img.color()).or(name.color()).or(img.color_by_initial()) {
        Some(dye) if entry.form.is_tile() => usual.mix(dye, TILE_DYE),
        dye => dye.unwrap_or(usual),
    };
    Costume { tint, facing: img.facing().or(name.facing()), ..Costume::of(entry) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn costumes(sprite_set: &str, names: &[&str]) -> Vec<Costume> {
        let rules = Rules::parse(&format!("BasicGame\n SpriteSet\n{sprite_set}")).unwrap();
        let world = World::new(rules, "wAw").unwrap();
        let wardrobe = Wardrobe::new(&world);
        names.iter().map(|name| wardrobe.of(world.rules().kind(name).unwrap())).collect()
    }

    #[test]
    fn a_type_is_drawn_by_its_img_or_else_its_name_or_its_family_or_its_class() {
        let sprite_set = "  key > Passive img=lib/bat2\n  coin > Passive img=lib/zzz\n  ghost > Chaser stype=avatar\n   \
                          inky >\n  qq > RandomNPC\n  wall > Immovable img=lib/floor4";
        let sprites = costumes(sprite_set, &["key", "coin", "inky", "qq", "wall", "avatar"]);
        let sprites: Vec<_> = sprites.iter().map(|costume| costume.sprite).collect();
        assert_eq!(sprites, ["bat", "coin", "ghost", "blob", "masonry", "man"]);
    }

    #[test]
    fn a_stated_colour_tints_a_bare_img_but_not_one_from_a_library() {
        let sprite_set = "  a > Passive img=gem\n  b > Passive img=lib/gem color=RED\n  c > Passive img=gem color=RED";
        let [usual, library, bare] = costumes(sprite_set, &["a", "b", "c"])[..] else { panic!() };
        assert_eq!(library.tint, usual.tint);
        assert!(matches!(bare.tint.rgba(), [200..=255, 0..128, 0..128, _]));
    }
}
