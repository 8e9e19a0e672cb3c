//! Which settings are playable.

use fuelpit_core::SettingsError;
use fuelpit_core::settings::check_range;

use super::{Between, DepositSettings, MapSettings, Settings};
use crate::Kind;

// The limits keep every sum of resources inside a u32, and the work of a turn bounded.
const MAX_STAT: u32 = 1_000_000;
const MAX_SIDE: u32 = 200;
const MAX_TURNS: u32 = 10_000;
const MAX_RANGE: u32 = 20;
const MAX_DOCKS: u32 = 1000;
const MAX_HOLD: u32 = 100;
const MAX_DEPOSIT: u32 = 10_000;
const MAX_CLUSTERS: u32 = 1000;

impl Settings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        for kind in [Kind::Miner, Kind::Fighter, Kind::Base, Kind::Turret, Kind::Site] {
            self.check_stats(kind)?;
        }
        check_range("hold", self.hold, 1..=MAX_HOLD)?;
        check_range("site_min_cargo", self.site_min_cargo, 0..=self.hold)?;
        check_range("worth.ore", self.worth.ore, 0..=MAX_STAT)?;
        check_range("worth.fuel", self.worth.fuel, 0..=MAX_STAT)?;
        check_range("start.ore", self.start.ore, 0..=MAX_STAT)?;
        check_range("start.fuel", self.start.fuel, 0..=MAX_STAT)?;
        let ships = u64::from(self.start.miners) + u64::from(self.start.fighters);
        check_at_least("base.docks", self.base.docks, ships, "start.miners + start.fighters")?;
        Between { min: self.length.min, max: self.length.max }.check("length", 1, MAX_TURNS)?;

        let map = &self.map;
        map.width.check("map.width", 2, MAX_SIDE)?;
        map.height.check("map.height", 1, MAX_SIDE)?;
        let offset = u64::from(map.base_offset);
        check_at_least("map.width.min", map.width.min, 4 * offset + 2, "4 x map.base_offset + 2")?;
        check_at_least("map.height.min", map.height.min, 2 * offset + 1, "2 x map.base_offset + 1")?;
        self.ore_deposits.check("ore_deposits", map)?;
        self.fuel_deposits.check("fuel_deposits", map)
    }

    fn check_stats(&self, kind: Kind) -> Result<(), SettingsError> {
        let check = |stat: &str, value, allowed| check_range(&format!("{kind}.{stat}"), value, allowed);
        let (health, value) = self.health_and_value(kind);
        check("health", health, 1..=MAX_STAT)?;
        check("value", value, 0..=MAX_STAT)?;
        check("cost.ore", self.cost(kind).ore, 0..=MAX_STAT)?;
        check("cost.fuel", self.cost(kind).fuel, 0..=MAX_STAT)?;
        if let Some(weapon) = self.weapon(kind) {
            check("damage", weapon.damage, 0..=MAX_STAT)?;
            check("range", weapon.range, 0..=MAX_RANGE)?;
        }
        if kind.is_ship() { Ok(()) } else { check("docks", self.docks(kind), 1..=MAX_DOCKS) }
    }
}

impl DepositSettings {
    fn check(&self, key: &str, map: &MapSettings) -> Result<(), SettingsError> {
        self.clusters.check(&format!("{key}.clusters"), 0, MAX_CLUSTERS)?;
        self.extra_tiles.check(&format!("{key}.extra_tiles"), 0, MAX_CLUSTERS)?;
        self.amount.check(&format!("{key}.amount"), 1, MAX_DEPOSIT)?;
        self.bonus.check(&format!("{key}.bonus"), 0, MAX_DEPOSIT)?;
        check_range(&format!("{key}.cap"), self.cap, 1..=MAX_DEPOSIT)?;
        let margins = u64::from(self.edge_margin) + u64::from(self.centre_margin);
        let because = format!("2 x ({key}.edge_margin + {key}.centre_margin) + 1");
        check_at_least("map.width.min", map.width.min, 2 * margins + 1, &because)
    }
}

impl Between {
    fn check(self, key: &str, least: u32, most: u32) -> Result<(), SettingsError> {
        let (min_key, max_key) = (format!("{key}.min"), format!("{key}.max"));
        check_range(&min_key, self.min, least..=most)?;
        check_range(&max_key, self.max, least..=most)?;
        check_at_least(&max_key, self.max, self.min.into(), &min_key)
    }
}

fn check_at_least(key: &str, value: u32, least: u64, formula: &str) -> Result<(), SettingsError> {
    if u64::from(value) >= least {
        return Ok(());
    }
    Err(SettingsError::invalid(key, format!("is {value}, but must be at least {formula}, which is {least}")))
}
