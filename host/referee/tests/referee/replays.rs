use fuelpit_core::replay::{Ending, Recorder, ReplayError};
use fuelpit_core::{Events, settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

static REPLAY: LazyLock<Replay> = LazyLock::new(|| play(&[honest(), bot("oops", "(call $fail TEXT)")], &json!({})));

fn verify(file: &[u8]) -> Result<(), ReplayError> {
    Playback::<Relay>::verify(&Replay::from_bytes(file)?).map(drop)
}

fn verify_edited(edit: impl FnOnce(&mut Replay)) -> Result<(), ReplayError> {
    let mut replay = REPLAY.clone();
    edit(&mut replay);
    verify(&replay.to_bytes())
}

#[test]
fn a_file_cut_at_any_byte_is_called_cut() {
    let file = REPLAY.to_bytes();
    (1..file.len()).for_each(|length| assert_eq!(verify(&file[..length]), Err(ReplayError::CutShort), "at {length}"));
    assert_eq!(verify(b""), Err(ReplayError::NotAReplay));
}

#[test]
fn a_file_from_a_later_release_is_called_newer() {
    let mut file = REPLAY.to_bytes();
    file[4] = 2;
    assert_eq!(verify(&file), Err(ReplayError::NewerFormat(2)));
}

#[test]
fn an_edited_result_or_history_does_not_verify() {
    assert_eq!(verify_edited(|replay| replay.header.seats[1].result.rank = 1), Err(ReplayError::ResultMismatch));
    assert_eq!(verify_edited(|replay| replay.header.seats[0].result.score += 1), Err(ReplayError::ResultMismatch));
    assert_eq!(verify_edited(|replay| replay.header.ending = Ending::Stopped), Err(ReplayError::ResultMismatch));
    // Hashes come every four turns, and the third fault is in turn 6.
    assert_eq!(
        verify_edited(|replay| drop(replay.header.seats[1].result.faults.remove(2))),
        Err(ReplayError::HashMismatch(8))
    );
    assert_eq!(
        verify_edited(|replay| replay.header.rules = "relay@2".into()),
        Err(ReplayError::UnknownRules("relay@2".into()))
    );
    let inconsistent: [fn(&mut Replay); 4] = [
        |replay| replay.header.span = 0,
        |replay| replay.header.seats[0].result.fuel = 1,
        |replay| replay.header.seats[1].result.faults.reverse(),
        |replay| replay.header.seats[1].result.faults[5].turn = 13,
    ];
    for edit in inconsistent {
        assert_eq!(verify_edited(edit), Err(ReplayError::Corrupt("its parts do not belong together")));
    }
}

#[test]
fn a_long_match_keeps_few_spans_and_all_its_fuel() {
    let replay = play(&[honest()], &json!({"turns": 5001}));
    assert_eq!((replay.header.span, replay.spans.len()), (32, 157));
    assert_eq!(replay.spans.iter().map(|span| span.fuel[0]).sum::<u64>(), replay.result().seats[0].fuel);
}

#[test]
fn a_stopped_match_verifies_and_is_ranked_by_score() {
    let settings = settings::resolve::<Relay>(&settings::Changes::new()).unwrap();
    let mut recorder = Recorder::<Relay>::new(&settings, Seed(0), String::new(), vec![Default::default(); 2]).unwrap();
    ["a", "bbb", "c"].into_iter().for_each(|word| recorder.step(&[word.into()], &mut Events::refusals_only()));
    let replay = recorder.finish(vec![None; 2]);
    assert_eq!((replay.header.ending, replay.result().seats[1].rank), (Ending::Stopped, 1));
    assert_eq!(verify(&replay.to_bytes()), Ok(()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    // Deflate has a few bits of padding, which may change without harm.
    #[test]
    fn a_damaged_byte_is_noticed_or_harmless(place: prop::sample::Index, flip in 1..=255_u8) {
        let mut file = REPLAY.to_bytes();
        *place.get_mut(&mut file) ^= flip;
        if let Ok(replay) = Replay::from_bytes(&file) {
            prop_assert!(replay == *REPLAY);
        }
    }
}
