//! What the page for writing a VGDL game needs of the engine: the built-in texts, and the mistakes in any text.

use fuelpit_core::Seed;
use fuelpit_core::settings::Source;
use fuelpit_vgdl::{Diagnostic, Dialect, Rules, Settings, Severity, World, built_in_games};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = vgdlGames)]
pub fn vgdl_games() -> Vec<String> {
    built_in_games().map(str::to_owned).collect()
}

/// A built-in game's description and one of its levels, named as in the settings. Empty if there is no such thing.
#[wasm_bindgen(js_name = vgdlTexts)]
pub fn vgdl_texts(game: String, level: String) -> Vec<String> {
    let settings = Settings { game: Source(game), level: Source(level), ..Settings::default() };
    match (settings.game_text(), settings.level_text(Seed(0))) {
        (Ok((game, _)), Ok(level)) => vec![game, level],
        _ => Vec::new(),
    }
}

#[wasm_bindgen(js_name = VgdlMistake, getter_with_clone)]
pub struct Mistake {
    /// Or else it is in the description.
    #[wasm_bindgen(readonly, js_name = isInLevel)]
    pub is_in_level: bool,
    /// Or else it is a warning.
    #[wasm_bindgen(readonly, js_name = isError)]
    pub is_error: bool,
    #[wasm_bindgen(readonly)]
    pub line: usize,
    #[wasm_bindgen(readonly)]
    pub message: String,
}

/// A level means nothing without its rules, so it is checked only if the description has no error.
#[wasm_bindgen(js_name = checkVgdl)]
pub fn check_vgdl(game: &str, level: &str) -> Vec<Mistake> {
    let mistake = |is_in_level| {
        move |Diagnostic { severity, line, message, .. }| Mistake {
            is_in_level,
            is_error: severity == Severity::Error,
            line,
            message,
        }
    };
    let rules = Rules::check(game, Dialect::Gvgai);
    let in_level = rules.result.map(|rules| World::check(rules, level).diagnostics).unwrap_or_default();
    rules.diagnostics.into_iter().map(mistake(false)).chain(in_level.into_iter().map(mistake(true))).collect()
}
