use fuelpit_sandbox::{engine_id, hash_of};

/// Names all that decides how a cell plays an order: the release, the sandbox, the Python interpreter and the house bots.
pub fn engine() -> String {
    let house_bots = fuelpit_catalog::games().flat_map(|game| fuelpit_assets::house_bots(game.name()));
    let parts: String = house_bots.map(|bot| hash_of(bot.wasm)).chain([fuelpit_python::RECIPE.to_owned()]).collect();
    format!("{}+{}+{}", env!("CARGO_PKG_VERSION"), engine_id(), &hash_of(parts.as_bytes())[..12])
}
