//! Reads the format of the original game's `magic.xml`.

use fuelpit_core::text::{is_steering, quoted, suggestion};

use super::xml::{self, Result, Tag};
use crate::{Attack, Book, Effect, Element, Name, Spell, Stages, Stat};

// The limits keep a briefing small, the work of a move bounded, and all damage inside a u32.
const MAX_ELEMENTS: usize = 32;
const MAX_SPELLS: usize = 256;
const MAX_EFFECTS: usize = 8;
const MAX_NUMBER: u32 = 1000;

const NOT_FOR_MAGES: &str = "Normal";

pub(super) fn book(text: &str) -> Result<Book> {
    let document = xml::parse(text)?;
    document.allow(&["magic"])?;
    let magic = at_most_one(&document, "magic")?.ok_or_else(|| document.mistake("the file has no <magic> tag"))?;
    magic.allow(&["elements", "spells"])?;

    let tags = magic.items("elements", "element")?;
    let known = names(&tags, "element", MAX_ELEMENTS)?;
    let mut elements =
        tags.iter().zip(&known).map(|(tag, &name)| element(tag, name, &known)).collect::<Result<Vec<_>>>()?;
    if !elements.iter().any(|element| element.for_mages) {
        return Err(magic.mistake(format_args!("the book needs an element other than {NOT_FOR_MAGES}")));
    }

    let tags = magic.items("spells", "spell")?;
    let mut spells = Vec::new();
    for (tag, name) in tags.iter().zip(names(&tags, "spell", MAX_SPELLS)?) {
        spells.extend(spell(tag, name, &known)?);
    }
    if spells.is_empty() {
        return Err(magic.mistake("the book needs a spell of one of its elements"));
    }

    elements.sort_by_key(|element| element.name);
    spells.sort_by_key(|spell| spell.name);
    Ok(Book { elements, spells })
}

/// The `name` attribute of each tag. They must all differ.
fn names(tags: &[&Tag], kind: &str, most: usize) -> Result<Vec<Name>> {
    if let Some(extra) = tags.get(most) {
        return Err(extra.mistake(format_args!("a book can have at most {most} {kind}s")));
    }
    let mut names = Vec::new();
    for tag in tags {
        let name = name(tag, tag.attribute("name")?)?;
        if let Some(first) = names.iter().position(|&earlier| earlier == name) {
            return Err(tag.mistake(format_args!(
                "the {kind} {} is already on line {}",
                quoted(&name),
                tags[first].line
            )));
        }
        names.push(name);
    }
    Ok(names)
}

fn name(tag: &Tag, text: &str) -> Result<Name> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.is_empty() || text.len() > Name::LONGEST_IN_BOOK || text.contains(is_steering) {
        let longest = Name::LONGEST_IN_BOOK;
        return Err(
            tag.mistake(format_args!("a name must be 1 to {longest} bytes of plain text, not {}", quoted(&text)))
        );
    }
    Ok(text.into())
}

fn element(tag: &Tag, own: Name, known: &[Name]) -> Result<Element> {
    tag.allow(&["strong", "weak", "compatible"])?;
    let list = |kind, excluded: &[Name]| -> Result<Vec<Name>> {
        let mut names = Vec::new();
        for item in tag.items(kind, "element")? {
            let name = name(item, item.text()?)?;
            if !known.contains(&name) {
                return Err(item.mistake(format_args!("there is no element {}{}", quoted(&name), near(name, known))));
            }
            if excluded.contains(&name) {
                return Err(item.mistake(format_args!("{own} cannot be both strong and weak against {name}")));
            }
            names.push(name);
        }
        names.sort();
        names.dedup();
        Ok(names)
    };
    let strong = list("strong", &[])?;
    let weak = list("weak", &strong)?;
    let mut compatible = list("compatible", &[])?;
    compatible.retain(|&name| name != own);
    Ok(Element { name: own, for_mages: !own.eq_ignore_ascii_case(NOT_FOR_MAGES), strong, weak, compatible })
}

/// A spell whose element is missing or unknown is skipped, unless that looks like a slip of the pen.
fn spell(tag: &Tag, own: Name, known: &[Name]) -> Result<Option<Spell>> {
    tag.allow(&["element", "effect"])?;
    let group = choice(tag, "type", &[("single", false), ("group", true)])?;
    let effects = tag.children("effect").map(effect).collect::<Result<Vec<_>>>()?;
    if !(1..=MAX_EFFECTS).contains(&effects.len()) {
        return Err(tag.mistake(format_args!("a spell needs 1 to {MAX_EFFECTS} effects, not {}", effects.len())));
    }

    const AS_TEXT: &str = "a spell's element is written as in <element>Fire</element>";
    let Some(item) = at_most_one(tag, "element")? else { return tag.forbid("element", AS_TEXT).map(|()| None) };
    if item.text()?.is_empty() {
        return item.forbid("name", AS_TEXT).map(|()| None);
    }
    let element = name(item, item.text()?)?;
    if known.contains(&element) {
        return Ok(Some(Spell { name: own, element, group, effects }));
    }
    match near(element, known) {
        hint if hint.is_empty() => Ok(None),
        hint => Err(item.mistake(format_args!("there is no element {}{hint}", quoted(&element)))),
    }
}

fn effect(tag: &Tag) -> Result<Effect> {
    type Read = fn(&Tag) -> Result<Effect>;
    const KINDS: [(&str, Read); 6] = [
        ("attack", |tag| attack(tag).map(Effect::Attack)),
        ("rebound_attack", |tag| Ok(Effect::Attack(Attack { rebound: Some(number(tag, "rebound")?), ..attack(tag)? }))),
        ("leech_attack", |tag| Ok(Effect::Attack(Attack { leech: Some(number(tag, "leech")?), ..attack(tag)? }))),
        ("heal", |tag| number(tag, "power").map(Effect::Heal)),
        ("stat_boost", |tag| stage(tag, 1)),
        ("stat_reduce", |tag| stage(tag, -1)),
    ];
    tag.allow(&[])?;
    let effect = choice(tag, "type", &KINDS)?(tag)?;
    if let Effect::Attack(Attack { rebound, leech, .. }) = effect {
        for (key, _) in [("rebound", rebound), ("leech", leech)].into_iter().filter(|(_, percent)| percent.is_none()) {
            tag.forbid(key, format_args!(r#"{key} has no effect without type="{key}_attack""#))?;
        }
    }
    Ok(effect)
}

fn attack(tag: &Tag) -> Result<Attack> {
    Ok(Attack {
        power: number(tag, "power")?,
        accuracy: number(tag, "accuracy")?,
        critical: number(tag, "critical_hit_prob")?,
        rebound: None,
        leech: None,
    })
}

fn stage(tag: &Tag, sign: i8) -> Result<Effect> {
    let stat = choice(tag, "stat", &[("attack", Stat::Attack), ("defense", Stat::Defense), ("speed", Stat::Speed)])?;
    // From one limit to the other is as far as a stage can move.
    let steps = number(tag, "power")?.min(2 * Stages::LIMIT as u32);
    Ok(Effect::Stage { stat, change: sign * steps as i8 })
}

fn number(tag: &Tag, key: &str) -> Result<u32> {
    let text = tag.attribute(key)?;
    let number = text.parse().ok().filter(|&number| number <= MAX_NUMBER);
    number.ok_or_else(|| {
        tag.mistake_in(key, format_args!("{key} must be a whole number from 0 to {MAX_NUMBER}, not {}", quoted(text)))
    })
}

fn choice<T: Copy>(tag: &Tag, key: &str, choices: &[(&str, T)]) -> Result<T> {
    let text = tag.attribute(key)?;
    choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, meaning)| meaning).ok_or_else(|| {
        let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
        let (list, hint) = (words.join(", "), suggestion(text, words));
        tag.mistake_in(key, format_args!("{key} must be one of {list}, not {}{hint}", quoted(text)))
    })
}

fn at_most_one<'a>(parent: &'a Tag, name: &'a str) -> Result<Option<&'a Tag>> {
    let mut tags = parent.children(name);
    match (tags.next(), tags.next()) {
        (Some(first), Some(second)) => Err(second.mistake(format_args!("<{name}> is already on line {}", first.line))),
        (first, _) => Ok(first),
    }
}

fn near(unknown: Name, known: &[Name]) -> String {
    suggestion(&unknown, known.iter().map(|name| &**name))
}
