//! What an agent answers.

use fuelpit_core::Shape;
use fuelpit_core::text::quoted;
use schemars::{Schema, json_schema};
use serde::de::Error;
use serde_json::{Value, json};

use super::loose::{self, Fields, Result, Unusable};
use crate::Action;

const MOST_DRAWS: usize = 64;
const MOST_FRAMES: i64 = 60;

/// The answer to an update.
#[derive(Debug, PartialEq)]
pub struct Reply {
    pub action: Action,
    /// For how many ticks to hold the buttons.
    pub frames: u32,
    pub drawings: Vec<Shape>,
}

impl Reply {
    pub fn read(json: &[u8], update_id: u64) -> Result<Self> {
        let reply = loose::parse(json)?;
        let fields = Fields::of(&reply)?;
        fields.optional("id", |id| match u64::try_from(loose::integer(id)?) {
            Ok(given) if given == update_id => Ok(()),
            _ => Err(Unusable::expected(format_args!("{update_id}, as in the update"), id)),
        })?;
        let frames = fields.optional("frames", loose::integer)?.unwrap_or(1).clamp(1, MOST_FRAMES) as u32;
        Ok(Self { action: buttons(fields)?, frames, drawings: lines(fields) })
    }
}

/// Checks the answer to `init` or `scenario`.
pub fn check_result(json: &[u8]) -> Result<()> {
    let reply = loose::parse(json)?;
    let fields = Fields::of(&reply)?;
    if fields.required("success", loose::flag)? {
        return Ok(());
    }
    let message = fields.get("message").and_then(Value::as_str);
    let message = message.map_or_else(String::new, |text| format!(", with the message {}", quoted(text)));
    Err(Unusable::because(format_args!("is false{message}")).within("success"))
}

/// In the sandbox each reply belongs to its call, so `id` tells nothing. As in every game, `null` is the default.
/// The lines in `draws` are kept even if the buttons are unusable.
pub(crate) fn reply_from_json(json: &[u8]) -> (serde_json::Result<Action>, Vec<Shape>) {
    let read = |reply: Value| match reply {
        Value::Null => Ok((Ok(Action::NONE), Vec::new())),
        reply => Fields::of(&reply).map(|fields| (buttons(fields), lines(fields))),
    };
    let (action, drawings) = loose::parse(json).and_then(read).unwrap_or_else(|flaw| (Err(flaw), Vec::new()));
    (action.map_err(Error::custom), drawings)
}

pub(crate) fn action_to_json(action: Action) -> Value {
    json!({ "type": "actions", "actions": action.to_string() })
}

pub(crate) fn action_schema() -> Schema {
    let point = json!({
        "type": "object",
        "properties": { "x": { "type": "number" }, "y": { "type": "number" } },
        "required": ["x", "y"],
    });
    json_schema!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Actions",
        "description": "The reply to `update`.",
        "type": "object",
        "properties": {
            "type": { "description": "By custom `actions`.", "type": "string" },
            "id": { "description": "That of the update.", "type": "integer" },
            "actions": {
                "description": "The buttons to hold: l, r, u, d, j to jump, z to dodge, s to shoot, a for the next arrow.",
                "type": "string",
            },
            "draws": {
                "description": format!("Debug lines, of which the first {MOST_DRAWS} are kept."),
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {
                        "type": { "const": "line" },
                        "start": point,
                        "end": point,
                        "color": { "description": "Red, green and blue, from 0 to 1.", "type": "array" },
                    },
                    "required": ["start", "end"],
                },
            },
        },
    })
}

fn buttons(reply: Fields) -> Result<Action> {
    Ok(reply.optional("actions", loose::text)?.map_or(Action::NONE, Action::from_letters))
}

fn lines(reply: Fields) -> Vec<Shape> {
    let draws = reply.get("draws").and_then(Value::as_array).into_iter().flatten();
    draws.filter_map(line).take(MOST_DRAWS).collect()
}

fn line(draw: &Value) -> Option<Shape> {
    let fields = Fields::of(draw).ok()?;
    fields.optional("type", |name| loose::one_of(name, &[("line", ())])).ok()?;
    let end = |key| {
        let point = fields.required(key, loose::point).ok()?.map(|axis| axis as f32);
        point.iter().all(|axis| axis.is_finite()).then_some(point)
    };
    Some(Shape::Line { from: end("start")?, to: end("end")?, color: fields.optional("color", css_color).ok()? })
}

fn css_color(color: &Value) -> Result<String> {
    // The cast also clamps.
    match loose::list(color, |part| Ok((loose::number(part)? * 255.0).round() as u8))?[..] {
        [red, green, blue, ..] => Ok(format!("#{red:02x}{green:02x}{blue:02x}")),
        _ => Err(Unusable::expected("three numbers", color)),
    }
}
