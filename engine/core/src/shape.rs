use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A debug drawing in game coordinates, shown to the bot's author on top of the replay.
///
/// `color` is a CSS colour; without one, the shape takes the colour of the bot's seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    Line {
        from: [f32; 2],
        to: [f32; 2],
        color: Option<String>,
    },
    Circle {
        at: [f32; 2],
        radius: f32,
        color: Option<String>,
    },
    /// `at` is the corner with the lowest coordinates.
    Rectangle {
        at: [f32; 2],
        size: [f32; 2],
        color: Option<String>,
    },
    Text {
        at: [f32; 2],
        text: String,
        color: Option<String>,
    },
}

impl Shape {
    /// Reads one shape or an array of shapes.
    #[doc(hidden)]
    pub fn list_from_json(json: &[u8]) -> serde_json::Result<Vec<Self>> {
        let shapes: Vec<Self> = match json.trim_ascii_start().first() {
            Some(b'[') => serde_json::from_slice(json)?,
            _ => vec![serde_json::from_slice(json)?],
        };
        // JSON cannot write an infinity, so one would make the stored journal unreadable.
        if shapes.iter().all(Self::is_finite) {
            Ok(shapes)
        } else {
            Err(serde::de::Error::custom("a number is too large"))
        }
    }

    fn is_finite(&self) -> bool {
        let finite = |numbers: &[f32]| numbers.iter().all(|number| number.is_finite());
        match self {
            Self::Line { from: a, to: b, .. } | Self::Rectangle { at: a, size: b, .. } => finite(a) && finite(b),
            Self::Circle { at, radius, .. } => finite(at) && radius.is_finite(),
            Self::Text { at, .. } => finite(at),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_is_one_shape_or_a_list_and_its_numbers_are_finite() {
        let circle = |radius| format!(r#"{{"type":"circle","at":[1,2],"radius":{radius}}}"#);
        let expected = [Shape::Circle { at: [1.0, 2.0], radius: 3.0, color: None }];
        assert_eq!(Shape::list_from_json(circle("3").as_bytes()).unwrap(), expected);
        assert_eq!(Shape::list_from_json(format!(" [{}]", circle("3")).as_bytes()).unwrap(), expected);
        assert!(Shape::list_from_json(circle("1e300").as_bytes()).is_err());
    }
}
