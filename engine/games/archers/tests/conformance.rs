use fuelpit_archers::Archers;

fuelpit_core::conformance_suite!(Archers);

/// The golden replay is of versus. This one has the waves, the monsters and the bosses.
#[test]
fn the_golden_quest_verifies() {
    fuelpit_core::conformance::the_golden_replay_verifies::<Archers>(include_bytes!("golden-quest.fpr"));
}

#[test]
fn the_forward_model_follows_the_golden_quest() {
    fuelpit_core::conformance::the_forward_model_follows_a_replay::<Archers>(include_bytes!("golden-quest.fpr"));
}
