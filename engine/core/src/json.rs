//! Reads the JSON that bots and users send.

use std::collections::BTreeSet;

use schemars::{JsonSchema, Schema};
use serde::de::{DeserializeOwned, Error};
use serde_json::Value;

/// Reads an action. `null` is the default one, unknown keys are ignored, and an error says where the mistake is.
pub fn read_action<A: Default + DeserializeOwned + JsonSchema>(reply: &[u8]) -> serde_json::Result<A> {
    if let Ok(action) = serde_json::from_slice::<Option<A>>(reply) {
        return Ok(action.unwrap_or_default());
    }
    // Serde ignores unknown keys in a struct, but not beside an enum's variant. That and the path to a mistake both
    // take time, so only a reply that has failed is read this way.
    let mut reply: Value = serde_json::from_slice(reply)?;
    keep_only(&keys_of(&schemars::schema_for!(A)), &mut reply);
    serde_path_to_error::deserialize(reply).map_err(Error::custom)
}

/// Every key that a schema names, at any depth.
pub fn keys_of(schema: &Schema) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    collect_keys(schema.as_value(), &mut keys);
    keys
}

fn collect_keys(schema: &Value, keys: &mut BTreeSet<String>) {
    keys.extend(schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().cloned()));
    let parts = schema
        .as_object()
        .into_iter()
        .flat_map(|object| object.values())
        .chain(schema.as_array().into_iter().flatten());
    parts.for_each(|part| collect_keys(part, keys));
}

fn keep_only(known: &BTreeSet<String>, value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| keep_only(known, item)),
        // One with no known key stays whole, so that a misspelt variant is named in the error.
        Value::Object(object) if object.keys().any(|key| known.contains(key.as_str())) => {
            object.retain(|key, _| known.contains(key.as_str()));
            object.values_mut().for_each(|field| keep_only(known, field));
        }
        _ => {}
    }
}

/// A value as its sender would type it: a string without its quotes, and anything else as JSON.
pub fn as_typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// An enum's variant as one object, with its name under `type`, which is how people are shown an event.
pub fn with_type(variant: Value) -> Value {
    let (name, content) = match variant {
        Value::Object(object) if object.len() == 1 => object.into_iter().next().unwrap_or_default(),
        Value::String(name) => (name, Value::Null),
        other => return other,
    };
    let mut object = serde_json::Map::from_iter([("type".to_owned(), name.into())]);
    match content {
        Value::Object(fields) => object.extend(fields),
        Value::Null => {}
        value => object.extend([("value".to_owned(), value)]),
    }
    object.into()
}

/// The whole number that a float such as `12.0` stands for. One near 2^53 may already have lost digits.
pub(crate) fn exact_integer(number: f64) -> Option<u64> {
    (number.fract() == 0.0 && (0.0..9e15).contains(&number)).then_some(number as u64)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_form_of_variant_becomes_an_object_with_a_type() {
        assert_eq!(with_type(json!("mustered")), json!({"type": "mustered"}));
        assert_eq!(with_type(json!({"paid": {"seat": 1}})), json!({"type": "paid", "seat": 1}));
        assert_eq!(with_type(json!({"stopped": "timers"})), json!({"type": "stopped", "value": "timers"}));
    }
}
