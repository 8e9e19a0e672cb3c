const NAMED: [(&str, [u8; 3]); 20] = [
    ("BLACK", [0, 0, 0]),
    ("BLUE", [0, 0, 200]),
    ("BROWN", [140, 120, 100]),
    ("DARKBLUE", [20, 20, 100]),
    ("DARKGRAY", [30, 30, 30]),
    ("DARKGREEN", [35, 117, 29]),
    ("GOLD", [250, 212, 0]),
    ("GRAY", [90, 90, 90]),
    ("GREEN", [0, 200, 0]),
    ("LIGHTBLUE", [50, 100, 250]),
    ("LIGHTGRAY", [204, 204, 204]),
    ("LIGHTGREEN", [50, 250, 50]),
    ("LIGHTORANGE", [250, 200, 100]),
    ("LIGHTRED", [250, 50, 50]),
    ("LIGHTYELLOW", [255, 250, 128]),
    ("ORANGE", [250, 160, 0]),
    ("PINK", [250, 200, 200]),
    ("RED", [200, 0, 0]),
    ("WHITE", [250, 250, 250]),
    ("YELLOW", [250, 250, 0]),
];

/// Reads a name such as `GOLD`, or `(250,212,0)`.
pub(super) fn parse(text: &str) -> Option<[u8; 3]> {
    if let Some(parts) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        return parts.split(',').map(|part| part.parse().ok()).collect::<Option<Vec<u8>>>()?.try_into().ok();
    }
    NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, color)| color)
}
