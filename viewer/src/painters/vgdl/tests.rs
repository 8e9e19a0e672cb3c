//! Small games, played and then shown.

use fuelpit_core::replay::Recorder;
use fuelpit_core::{Events, Seed, settings};
use serde_json::json;

use super::*;
use crate::playback::Timeline;

/// Plays one letter a tick, and shows `check` the last tick at this progress, with the pointer on cell (2, 0).
fn shown<T>(game: &str, level: &str, actions: &str, progress: f64, check: impl FnOnce(&Scene) -> T) -> T {
    let settings = settings::resolve::<Vgdl>(json!({"game": game, "level": level}).as_object().unwrap()).unwrap();
    let mut recorder = Recorder::<Vgdl>::new(&settings, Seed(1), String::new(), vec![Default::default()]).unwrap();
    for letter in actions.chars() {
        recorder.step(&[letter.to_string().parse().unwrap()], &mut Events::refusals_only());
    }
    let replay = recorder.finish(vec![None]);
    let mut timeline = Timeline::checked_whole(&replay, MEMORY);
    timeline.seek(&replay, actions.len() as u32);
    check(&Scene::new(&timeline, progress, Some(point(2.2, 0.3))))
}

fn headlines(scene: &Scene) -> Vec<String> {
    VgdlPainter::headlines(scene.after(), scene.events()).into_iter().map(|headline| headline.text).collect()
}

#[test]
fn a_sprite_glides_to_its_cell_and_its_prize_stays_until_it_is_nearly_there() {
    let places = |scene: &Scene| cast::of(scene).iter().map(|actor| actor.centre.x).collect::<Vec<_>>();
    assert_eq!(shown("crypt", "A$.C\n", "R", 0.5, places), [3.0, 1.0, 0.5]);
    assert_eq!(shown("crypt", "A$.C\n", "R", 1.0, places), [3.0, 1.0]);
}

#[test]
fn headlines_tell_of_points_wounds_and_the_result() {
    assert_eq!(shown("crypt", "A$^C\n", "R", 1.0, headlines), ["scored 1 point (coin)"]);
    assert_eq!(shown("crypt", "A$^C\n", "RR", 1.0, headlines), ["was hurt (spikes)"]);
    assert_eq!(shown("crypt", "A$^C\n", "RR..", 1.0, headlines), ["was killed (spikes)", "lost the game"]);
    assert_eq!(shown("crypt", "A$^C\n", "RRR", 1.0, headlines), ["scored 10 points (chest)", "won the game"]);
}

#[test]
fn the_status_and_the_hover_text_show_health_and_what_is_held() {
    shown("crypt", "Ak^C\n", "RR", 1.0, |scene| {
        let status = VgdlPainter::status(scene.after(), Seat(0)).replace('\u{a0}', " ");
        assert_eq!(status, "Playing · health 2 of 3 · key 1 of 3");
        let Inspection { owner, facts, .. } = VgdlPainter::inspect(scene).unwrap();
        assert_eq!(owner, Some(Seat(0)));
        assert!(facts.contains(&("Cell", "(2, 0)".into())) && facts.contains(&("Holds", "key 1 of 3".into())));
    });
}

#[test]
fn the_largest_level_gets_smaller_cells() {
    let size = |scene: &Scene| {
        Board::paint(scene, &Wardrobe::new(scene.after().state().world()), &mut Pictures::default()).size()
    };
    let largest = format!("Aco{}\n{}", ".".repeat(197), "w\n".repeat(199));
    assert_eq!(shown("crates", "Aco\n", "R", 0.5, size), [48, 16]);
    assert_eq!(shown("crates", &largest, "R", 0.5, size), [800, 800]);
}
