//! Finds the parts of well-formed, compact JSON without reading it into values, which would reorder keys and respell
//! numbers.

/// What is between the brackets of an object or an array.
pub(super) fn inside(value: &str) -> Option<&str> {
    value.strip_prefix(['{', '['])?.strip_suffix(['}', ']'])
}

/// The members of an object or an array, from what is [`inside`] it.
pub(super) fn members(mut list: &str) -> Vec<&str> {
    let mut members = Vec::new();
    while let Some((member, rest)) = split_at(list, b',') {
        members.push(member);
        list = rest;
    }
    members.extend(Some(list).filter(|last| !last.is_empty()));
    members
}

/// The key, without its quotes, and the value of an object's member. An array's has no key.
pub(super) fn key_and_value(member: &str) -> (Option<&str>, &str) {
    match split_at(member, b':') {
        Some((key, value)) => (key.get(1..key.len().saturating_sub(1)), value),
        None => (None, member),
    }
}

/// With a space after each comma and colon.
pub(super) fn spaced(json: &str) -> String {
    let (mut spaced, mut start) = (String::new(), 0);
    for (index, _) in punctuation(json).filter(|(_, mark)| matches!(mark, b',' | b':')) {
        spaced.extend([&json[start..=index], " "]);
        start = index + 1;
    }
    spaced + &json[start..]
}

/// At the first `separator` that is in no string and no brackets.
fn split_at(json: &str, separator: u8) -> Option<(&str, &str)> {
    let mut depth = 0;
    let (index, _) = punctuation(json).find(|&(_, mark)| {
        depth += i32::from(matches!(mark, b'{' | b'[')) - i32::from(matches!(mark, b'}' | b']'));
        depth == 0 && mark == separator
    })?;
    Some((&json[..index], &json[index + 1..]))
}

/// The bytes outside strings, with their places.
fn punctuation(json: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut is_in_string, mut is_escaped) = (false, false);
    json.bytes().enumerate().filter(move |&(_, byte)| {
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !is_in_string
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const JSON: &str = r#"{"z":[1.50,{"a":2}],"é,:":"\",[\\","none":{}}"#;

    #[test]
    fn members_keep_their_order_and_spelling_whatever_strings_hold() {
        let parts: Vec<_> = members(inside(JSON).unwrap()).into_iter().map(key_and_value).collect();
        assert_eq!(parts, [(Some("z"), r#"[1.50,{"a":2}]"#), (Some("é,:"), r#""\",[\\""#), (Some("none"), "{}")]);
        assert_eq!(key_and_value(r#"{"a":2}"#), (None, r#"{"a":2}"#));
        assert_eq!((inside(r#""[1]""#), members("")), (None, vec![]));
    }

    #[test]
    fn spaces_go_only_between_values() {
        assert_eq!(spaced(JSON), r#"{"z": [1.50, {"a": 2}], "é,:": "\",[\\", "none": {}}"#);
    }
}
