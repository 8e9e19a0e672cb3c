//! Random values for any type that has a JSON schema, so that a game need not write a generator of its own.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Rng;

pub(super) struct Arbitrary {
    root: Value,
}

impl Arbitrary {
    pub(super) fn of<T: JsonSchema>() -> Self {
        Self { root: schemars::schema_for!(T).to_value() }
    }

    pub(super) fn draw<T: DeserializeOwned>(&self, rng: &mut Rng) -> T {
        let value = self.value(&self.root, rng);
        T::deserialize(&value)
            .unwrap_or_else(|error| panic!("the schema allows {value}, which does not parse: {error}"))
    }

    fn value(&self, schema: &Value, rng: &mut Rng) -> Value {
        let choose = |key: &str, rng: &mut Rng| rng.pick(schema[key].as_array()?);
        if let Some(pointer) = schema["$ref"].as_str() {
            return self.value(self.root.pointer(&pointer[1..]).expect("references are local"), rng);
        }
        if let Some(constant) = schema.get("const").or_else(|| choose("enum", rng)) {
            return constant.clone();
        }
        if let Some(variant) = choose("oneOf", rng).or_else(|| choose("anyOf", rng)) {
            return self.value(variant, rng);
        }
        match choose("type", rng).unwrap_or(&schema["type"]).as_str() {
            Some("boolean") => (rng.below(2) == 1).into(),
            Some("integer") => integer(schema["format"].as_str().unwrap_or("int32"), rng),
            Some("number") => (f64::from(rng.below(800)) / 4.0 - 100.0).into(),
            Some("string") => ["", "a", "Ünï\n<b>", &"long ".repeat(60)][rng.below(4) as usize].into(),
            Some("array") => self.array(schema, rng),
            Some("object") => {
                let properties = schema["properties"].as_object().into_iter().flatten();
                properties.map(|(key, property)| (key.clone(), self.value(property, rng))).collect()
            }
            _ => Value::Null,
        }
    }

    fn array(&self, schema: &Value, rng: &mut Rng) -> Value {
        if let Some(tuple) = schema["prefixItems"].as_array() {
            return tuple.iter().map(|item| self.value(item, rng)).collect();
        }
        let longest = if rng.below(2) == 0 { 5 } else { 24 };
        let length = schema["minItems"].as_u64().unwrap_or_else(|| rng.below(longest).into());
        (0..length).map(|_| self.value(&schema["items"], rng)).collect()
    }
}

/// Mostly small, since those are the ids, indices and amounts that mean something; now and then an extreme.
fn integer(format: &str, rng: &mut Rng) -> Value {
    let signed = !format.starts_with('u');
    let bits: u32 = format.trim_start_matches(char::is_alphabetic).parse().unwrap_or(32);
    let max = u64::MAX >> (64 - bits + u32::from(signed));
    match rng.below(20) {
        0 => max.into(),
        1 if signed => (-(max as i64) - 1).into(),
        2 if signed => (-i64::from(rng.below(3))).into(),
        3..8 => rng.below(6).into(),
        _ => rng.below(48).into(),
    }
}
