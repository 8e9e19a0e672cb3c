fuelpit_core::conformance_suite!(fuelpit_vgdl::Vgdl);

/// The suite's own golden replay is of a game with the ordered schedule.
#[test]
fn the_golden_replay_of_butterflies_verifies() {
    let golden = include_bytes!("golden-butterflies.fpr");
    fuelpit_core::conformance::the_golden_replay_verifies::<fuelpit_vgdl::Vgdl>(golden);
}

#[test]
fn the_forward_model_follows_the_golden_replay_of_butterflies() {
    let golden = include_bytes!("golden-butterflies.fpr");
    fuelpit_core::conformance::the_forward_model_follows_a_replay::<fuelpit_vgdl::Vgdl>(golden);
}
