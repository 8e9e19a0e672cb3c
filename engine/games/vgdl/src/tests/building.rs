//! Rules that are written in Rust.

use crate::{
    Action, Builder, Class, Condition, Dice, Effect, Interaction, Kind, Schedule, SpriteType, Termination, World,
};

#[test]
fn a_game_for_two_is_lost_by_both_once_both_have_fallen() {
    let mut game = Builder::new(Schedule::Simultaneous);
    let pit = game.sprite(SpriteType::new("pit", Class::Immovable));
    game.two_players()
        .map('o', &[pit])
        .on(Interaction::new(Kind::AVATAR, pit, Effect::Kill))
        .ends(Termination::loss(Condition::none_left(Kind::AVATAR)));
    let start = World::new(game.build().unwrap(), "AoA").unwrap().start(Dice::quick(0));

    let results = |actions: [Action; 2]| Vec::from_iter(start.step(&actions).0.players().iter().map(|it| it.won));
    assert_eq!(results([Action::Right, Action::Nil]), [None, None]);
    assert_eq!(results([Action::Right, Action::Left]), [Some(false); 2]);
}
