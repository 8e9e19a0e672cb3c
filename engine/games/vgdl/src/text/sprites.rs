//! The `SpriteSet`: names, nesting, and the parameters that every class has.

use fuelpit_core::text::quoted;

use super::classes::{CLASSES, Define};
use super::outline::{Line, Outline};
use super::params::{Params, for_both};
use super::{Reader, colors, needs_physics};
use crate::{Diagnostic, Kind, SpriteType, limits};

const FORM: &str = "name > Class key=value";

/// A line of the set, and the type that it defines.
#[derive(Clone, Copy)]
struct Entry<'o, 't> {
    line: &'o Line<'t>,
    kind: Kind,
    indent: usize,
}

impl Reader {
    /// Gives every name its number, since a line may refer to a later one.
    pub(super) fn declare_types(&mut self, outline: &Outline) -> Result<(), Diagnostic> {
        if let Some(extra) = outline.sprites.get(2 * limits::TYPES) {
            return Err(Diagnostic::too_many(extra.number, limits::TYPES, "sprite types"));
        }
        for line in &outline.sprites {
            match line.sides(&mut self.report, FORM) {
                Some(([name], _)) => self.declare(line.number, name)?,
                Some(_) => self.report.error(line.number, format_args!("a type has one name, as in `{FORM}`")),
                None => {}
            }
        }
        Ok(())
    }

    /// In py-vgdl a resource is only a name, which need not be a sprite's.
    pub(super) fn declare_resources(&mut self, outline: &Outline) -> Result<(), Diagnostic> {
        let lines = outline.sprites.iter().chain(&outline.interactions).filter(|_| self.dialect().is_python());
        let params: Vec<_> = lines.flat_map(|line| &line.params).collect();
        let mut resources = params.iter().filter(|param| ["resource", "res_type", "ammo"].contains(&param.key));
        resources.try_for_each(|param| self.declare(param.line, param.unquoted()))
    }

    fn declare(&mut self, line: usize, name: &str) -> Result<(), Diagnostic> {
        if name.chars().count() > limits::NAME_LENGTH {
            return Err(Diagnostic::too_many(line, limits::NAME_LENGTH, "characters in a name"));
        }
        if self.game.kind(name).index() >= limits::TYPES {
            return Err(Diagnostic::too_many(line, limits::TYPES, "sprite types"));
        }
        Ok(())
    }

    pub(super) fn read_sprites(&mut self, lines: &[Line]) -> Result<(), Diagnostic> {
        let mut entries = Vec::new();
        for line in lines {
            if let Some(([name], _)) = line.sides(&mut self.report, FORM) {
                entries.push(Entry {
                    line,
                    kind: self.game.kind(name),
                    indent: line.indent(self.dialect().is_python()),
                });
            }
        }
        // The line itself, after those that it is nested in.
        let mut lineage: Vec<Entry> = Vec::new();
        let mut defined = Vec::new();
        for (index, &entry) in entries.iter().enumerate() {
            lineage.retain(|outer| outer.indent < entry.indent);
            lineage.push(entry);
            if lineage.len() > limits::NESTING {
                return Err(Diagnostic::too_many(entry.line.number, limits::NESTING, "levels of nesting"));
            }
            entry.line.ignore_words_from(1, &mut self.report);
            let is_leaf = entries.get(index + 1).is_none_or(|next| next.indent <= entry.indent);
            if let Some(class) = self.class_of(&lineage, is_leaf) {
                let keys = self.define(&lineage, class);
                defined.push((entry.line, if is_leaf { class.0 } else { "this group" }, keys));
            }
        }
        // A parameter may be meant for any of the types that inherit it, so this has to wait for them all.
        for (line, owner, keys) in defined {
            self.report_unused(line, owner, &keys);
        }
        Ok(())
    }

    /// In GVGAI an ancestor's class beats a type's own.
    fn class_of(&mut self, lineage: &[Entry], is_leaf: bool) -> Option<(&'static str, Define)> {
        let (own, ancestors) = lineage.split_last()?;
        let named = |entry: &Entry<'_, '_>| Some((entry.line.number, entry.line.words.first()?.to_string()));
        let (stated, inherited) = (named(own), ancestors.iter().rev().find_map(named));
        if let (Some((line, stated)), Some((_, inherited)), true) = (&stated, &inherited, is_leaf)
            && stated != inherited
            && !self.dialect().is_python()
        {
            let (stated, inherited) = (quoted(stated), quoted(inherited));
            self.report.warn(*line, format_args!("the class {stated} is ignored, as an outer type says {inherited}"));
        }
        let chosen = if self.dialect().is_python() { stated.or(inherited) } else { inherited.or(stated) };
        let (line, name) = chosen.unwrap_or_else(|| {
            let usual = if own.kind == Kind::AVATAR { "MovingAvatar" } else { "Immovable" };
            if is_leaf {
                self.report.warn(own.line.number, format_args!("this type has no class, so it is {usual}"));
            }
            (own.line.number, usual.to_owned())
        });
        self.look_up("sprite class", &name, CLASSES).inspect_err(|problem| self.report.error(line, problem)).ok()
    }

    /// Defines the last of a lineage, and returns the keys that it could have had.
    fn define(&mut self, lineage: &[Entry], (class, define): (&'static str, Define)) -> Vec<&'static str> {
        let Some((own, ancestors)) = lineage.split_last() else { return Vec::new() };
        let SpriteType { name, parent: earlier_parent, .. } = self.game.rules[own.kind].clone();
        let mut params = Params::inherited(self, lineage.iter().map(|entry| entry.line).collect(), class);
        let mut definition = define(&mut params, own.kind);
        read_common(&mut params, &mut definition);
        let asked = params.asked;

        // A type that is defined again inside itself must not become its own ancestor.
        let inside_itself = ancestors.iter().any(|outer| outer.kind == own.kind);
        let parent = if inside_itself { earlier_parent } else { ancestors.last().map(|outer| outer.kind) };
        self.game.sprite(SpriteType { name, parent, ..definition });
        asked
    }
}

fn read_common(params: &mut Params, sprite: &mut SpriteType) {
    let python = params.dialect().is_python();
    sprite.speed = params.real("speed").unwrap_or(sprite.speed);
    sprite.cooldown = params.count("cooldown").unwrap_or(0).max(u32::from(!python));
    if let Some(facing) = params.direction("orientation") {
        (sprite.oriented, sprite.facing) = (true, facing);
    }
    sprite.rotates_in_place = !python && params.flag("rotateInPlace").unwrap_or(sprite.rotates_in_place);
    sprite.singleton = params.is("singleton");
    sprite.health = params.int("healthPoints").unwrap_or(0);
    sprite.max_health = params.int("maxHealthPoints").unwrap_or(sprite.health);
    sprite.health_limit = params.int("limitHealthPoints").unwrap_or(sprite.health_limit);
    sprite.time_to_live = params.count_or_off("timeToLive");
    sprite.strength = params.real("strength").unwrap_or(sprite.strength);
    sprite.portal = params.flag("portal").unwrap_or(sprite.portal);
    sprite.hidden = for_both(&params.flags("hidden"));

    let look = &mut sprite.look;
    look.img = params.text("orientedImg").or(params.text("img")).map(|img| img.chars().take(100).collect());
    look.color = params.read("color", "a colour such as RED or (200,0,0)", colors::parse);
    look.invisible = for_both(&params.flags("invisible"));
    look.shrink = match params.real("shrinkfactor") {
        Some(factor) if python => 1.0 - factor,
        factor => factor.unwrap_or(1.0),
    };
    look.autotiling = params.is("autotiling");
    look.draw_arrow = params.is("draw_arrow");
    params.ignore(&["randomtiling", "frameRate"]);

    if let Some(physics) = params.text("physicstype").filter(|name| !["GRID", "GridPhysics"].contains(name)) {
        params.reader.report.error(params.line(), needs_physics(&format!("physicstype {}", quoted(physics))));
    }
}
