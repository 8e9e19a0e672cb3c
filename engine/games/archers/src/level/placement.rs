use std::fmt;
use std::ops::RangeInclusive;
use std::str::{FromStr, SplitWhitespace};

use fuelpit_core::text::quoted;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ChestType, Family, HEIGHT, ItemType, Kind, SubType, UNIT, Variant, Vec2, WIDTH, names};

/// Something that a level or a sandbox starts with. It is written `TYPE X Y`, with the centre in px, and then any of:
///
/// | Words | Meaning |
/// |---|---|
/// | `red`, `shield`, `special wings`... | A sub-type, an item, or a chest's type and a special one's item |
/// | `left`, `right` | The way that it faces, or that a loop platform travels. The default is left. |
/// | `size W H` | For blocks, platforms, surfaces, brambles and floor miasma. Both numbers are even. |
/// | `to X Y` | The other end of a track, a patrol or a chain. A spike ball circles X Y through this point. |
/// | `off` | A switch block of the second group, or a ghost platform that starts absent |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Placement {
    pub kind: Kind,
    /// The centre in u, inside the world.
    pub pos: Vec2,
    pub variant: Variant,
    /// -1 or 1.
    pub facing: i32,
    /// In px.
    pub size: Vec2,
    /// In px.
    pub to: Option<Vec2>,
    pub off: bool,
}

impl Placement {
    /// With the kind's defaults. `pos` is in u, and is wrapped.
    #[doc(hidden)]
    pub fn new(kind: Kind, pos: Vec2) -> Self {
        let variant = match (kind, kind.sub_types()) {
            (Kind::Item, _) => Variant::Item(ItemType::ArrowNormal),
            (Kind::Chest, _) => Variant::Chest(ChestType::Normal, [None; 3]),
            (_, [first, ..]) => Variant::Sub(*first),
            _ => Variant::Plain,
        };
        let pos = Vec2::new(pos.x.rem_euclid(WIDTH * UNIT), pos.y.rem_euclid(HEIGHT * UNIT));
        Self { kind, pos, variant, facing: -1, size: kind.size(), to: None, off: false }
    }

    /// Sets the sub-type, item or chest type by its name, or says which ones there are.
    #[doc(hidden)]
    pub fn set_variant(&mut self, name: &str) -> Result<(), String> {
        self.variant = match self.variant {
            Variant::Plain => return Err(format!("{} has no sub-type {}", self.kind, quoted(name))),
            Variant::Sub(_) => {
                let noun = format!("{} sub-type", self.kind);
                Variant::Sub(names::find(&noun, name, self.kind.sub_types(), SubType::name)?)
            }
            Variant::Item(_) => Variant::Item(name.parse()?),
            Variant::Chest(ChestType::Special, _) => {
                Variant::Chest(ChestType::Special, [Some(name.parse()?), None, None])
            }
            Variant::Chest(..) => Variant::Chest(name.parse()?, [None; 3]),
        };
        Ok(())
    }
}

impl Kind {
    fn can_be_resized(self) -> bool {
        matches!(self.family(), Family::Block | Family::Mover | Family::Surface)
            || matches!(self, Self::FloorMiasma | Self::Brambles)
    }
}

impl FromStr for Placement {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let mut words = Words::new(line);
        let kind = words.word("an entity type")?.parse()?;
        let mut placement = Self::new(kind, Vec2::new(words.units("x", WIDTH)?, words.units("y", HEIGHT)?));
        while let Some(word) = words.0.next() {
            match word.to_ascii_lowercase().as_str() {
                "left" => placement.facing = -1,
                "right" => placement.facing = 1,
                "off" => placement.off = true,
                "to" => placement.to = Some(words.point()?),
                "size" if !kind.can_be_resized() => return Err(format!("{kind} has a fixed size")),
                "size" => placement.size = words.size()?,
                _ => placement.set_variant(word)?,
            }
        }
        Ok(placement)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A number of 256ths is exact as a float, and so are its digits.
        let [x, y] = [self.pos.x, self.pos.y].map(|units| f64::from(units) / f64::from(UNIT));
        write!(f, "{} {x} {y}", self.kind)?;
        match self.variant {
            Variant::Plain => {}
            Variant::Sub(sub_type) => write!(f, " {sub_type}")?,
            Variant::Item(item) => write!(f, " {item}")?,
            Variant::Chest(chest_type, [None, ..]) => write!(f, " {chest_type}")?,
            Variant::Chest(chest_type, [Some(item), ..]) => write!(f, " {chest_type} {item}")?,
        }
        if self.size != self.kind.size() {
            write!(f, " size {} {}", self.size.x, self.size.y)?;
        }
        if let Some(to) = self.to {
            write!(f, " to {} {}", to.x, to.y)?;
        }
        f.write_str(if self.facing > 0 { " right" } else { "" })?;
        f.write_str(if self.off { " off" } else { "" })
    }
}

/// The words of a line, read one value at a time.
pub(super) struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self(line.split_whitespace())
    }

    pub(super) fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| format!("{what} is missing"))
    }

    pub(super) fn number(&mut self, what: &str, allowed: RangeInclusive<i32>) -> Result<i32, String> {
        let word = self.word(what)?;
        word.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
            format!("{what} must be a whole number from {} to {}, not {}", allowed.start(), allowed.end(), quoted(word))
        })
    }

    pub(super) fn point(&mut self) -> Result<Vec2, String> {
        Ok(Vec2::new(self.number("x", 0..=WIDTH)?, self.number("y", 0..=HEIGHT)?))
    }

    pub(super) fn end(&mut self) -> Result<(), String> {
        self.0.next().map_or(Ok(()), |extra| Err(format!("{} is one word too many", quoted(extra))))
    }

    fn size(&mut self) -> Result<Vec2, String> {
        let size = Vec2::new(self.number("the width", 2..=WIDTH)?, self.number("the height", 2..=HEIGHT)?);
        if size.x % 2 == 0 && size.y % 2 == 0 { Ok(size) } else { Err("a width and a height must be even".to_owned()) }
    }

    /// Reads pixels, which may have a fraction, as u.
    fn units(&mut self, what: &str, most: i32) -> Result<i32, String> {
        let word = self.word(what)?;
        let pixels = word.parse().ok().filter(|pixels| (0.0..=f64::from(most)).contains(pixels));
        let pixels: f64 = pixels.ok_or_else(|| format!("{what} must be from 0 to {most}, not {}", quoted(word)))?;
        Ok((pixels * f64::from(UNIT)).round() as i32)
    }
}
