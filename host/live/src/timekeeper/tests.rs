//! The schedule is given each time by hand, so nothing here waits.

use fuelpit_archers::Archers;
use fuelpit_conquer::Conquer;
use fuelpit_core::Game;

use super::*;
use crate::position::Sight;
use crate::{Guest, News, Sitter, Wish};

const IDLE: Duration = Duration::from_secs(300);

struct Bench {
    room: Room,
    schedule: Schedule,
    start: Instant,
}

impl Bench {
    /// `seats` has a `b` for each bot, a `p` for each person and a `_` for each vacancy.
    fn new<G: Game>(seats: &str) -> Self {
        let room = Room::new::<G>();
        room.lay(seats.chars().map(|kind| match kind {
            'b' => Sitter::Bot(String::new()),
            'p' => Sitter::Person(String::new()),
            _ => Sitter::Vacant(String::new()),
        }));
        // Later than anything that the room notes by the real clock.
        let start = Instant::now() + Duration::from_secs(3600);
        Self { room, schedule: Schedule::new(Patience { idle: IDLE }, start), start }
    }

    fn enter(&self, seat: u8) -> Guest {
        self.room.enter(Wish::Seat(Seat(seat))).unwrap()
    }

    fn at(&self, millis: u64) -> Instant {
        self.start + Duration::from_millis(millis)
    }

    fn leave(&self, guest: Guest, millis: u64) {
        let seat = self.room.0.borrow().people().find(|(_, person)| person.is_here()).unwrap().0;
        drop(guest);
        self.room.0.send_modify(|state| state.person(seat).stirred = self.at(millis));
    }

    /// Each frame is its turn's number, and only turn 0 has a briefing.
    fn show(&mut self, millis: u64, turn: u8, to_move: &[u8]) {
        let sight = |seat| Sight { seat, briefing: (turn == 0).then(|| b"briefing".to_vec()), turn: vec![turn] };
        let sights = [None, Some(Seat(0)), Some(Seat(1))].map(sight).into();
        let position = Position { turn: turn.into(), to_move: to_move.iter().copied().map(Seat).collect(), sights };
        let now = self.at(millis);
        self.room.0.send_modify(|state| self.schedule.show(state, position, now));
    }

    fn review_at(&mut self, now: Instant) -> Next {
        let mut next = None;
        self.room.0.send_modify(|state| next = Some(self.schedule.review(state, now)));
        next.unwrap()
    }

    fn review(&mut self, millis: u64) -> Next {
        self.review_at(self.at(millis))
    }

    #[track_caller]
    fn assert_waits(&mut self, millis: u64, until: u64) {
        assert_eq!(self.review(millis), Next::WaitUntil(self.at(until)));
    }

    /// The seats that gave a move.
    #[track_caller]
    fn turn(&mut self, millis: u64) -> Vec<u8> {
        let Next::Turn(moves) = self.review(millis) else { panic!("no turn is due at {millis} ms") };
        moves.iter().map(|(seat, _)| seat.0).collect()
    }
}

fn pass(guest: &Guest, turn: u32) {
    guest.hear(&format!(r#"{{"type": "act", "turn": {turn}, "action": null}}"#)).unwrap();
}

#[test]
fn in_conquer_each_bot_waits_a_second_after_its_own_last_action_and_a_person_never_waits() {
    let mut bench = Bench::new::<Conquer>("pbb");
    let ada = bench.enter(0);
    for (millis, turn, seat) in [(0, 0, 0), (100, 1, 1), (200, 2, 2), (300, 3, 0)] {
        bench.show(millis, turn, &[seat]);
        if seat == 0 {
            pass(&ada, turn.into());
        }
        assert_eq!(bench.turn(millis).len(), usize::from(seat == 0));
    }
    // The first bot's action was complete at 200 ms, and the second's at 300 ms.
    bench.show(400, 4, &[1]);
    bench.assert_waits(1199, 1200);
    bench.turn(1200);
    bench.show(1210, 5, &[2]);
    bench.assert_waits(1210, 1300);
}

#[test]
fn a_second_click_is_not_played_in_the_next_turn() {
    let mut bench = Bench::new::<Conquer>("pb");
    let ada = bench.enter(0);
    bench.show(0, 0, &[0]);
    pass(&ada, 0);
    assert_eq!(bench.turn(0), [0]);
    pass(&ada, 0);
    bench.show(10, 1, &[0]);
    pass(&ada, 0);
    bench.assert_waits(10, 300_010);
}

#[test]
fn coming_back_wins_no_more_time() {
    let mut bench = Bench::new::<Conquer>("pb");
    let ada = bench.enter(0);
    bench.show(0, 0, &[0]);
    bench.assert_waits(0, 300_000);
    bench.leave(ada, 200_000);
    let _ada = bench.enter(0);
    bench.room.0.send_modify(|state| state.person(Seat(0)).stirred = bench.at(201_000));
    bench.assert_waits(201_000, 300_000);
}

#[test]
fn whoever_idles_is_out_and_the_game_stops_with_the_last_person() {
    let mut bench = Bench::new::<Conquer>("pp");
    let (ada, _bob) = (bench.enter(0), bench.enter(1));
    bench.show(0, 0, &[0, 1]);
    pass(&ada, 0);
    bench.assert_waits(0, 300_000);
    assert_eq!(bench.turn(300_000), [0]);
    bench.show(300_000, 1, &[0, 1]);
    bench.assert_waits(599_999, 600_000);
    assert_eq!(bench.review(600_000), Next::Stop(Stop::Idle(IDLE)));
}

#[test]
fn real_time_keeps_sixty_ticks_a_second_on_a_late_timer_and_does_not_race_after_a_stall() {
    let mut bench = Bench::new::<Archers>("pb");
    let _ada = bench.enter(0);
    bench.show(0, 0, &[0, 1]);
    bench.assert_waits(0, 3000);
    let ticks = (3000..3995).step_by(7).filter(|&millis| matches!(bench.review(millis), Next::Turn(_))).count();
    assert_eq!(ticks, 60);
    assert_eq!([(); 3].map(|()| matches!(bench.review(9000), Next::Turn(_))), [true, false, false]);
}

#[test]
fn real_time_pauses_for_a_reload_lets_go_of_its_keys_and_stops_after_thirty_seconds() {
    let mut bench = Bench::new::<Archers>("pb");
    let ada = bench.enter(0);
    bench.show(0, 0, &[0, 1]);
    bench.review(0);
    ada.hear(r#"{"type": "act", "action": {"actions": "r"}}"#).unwrap();
    assert_eq!([bench.turn(3000), bench.turn(3017)], [[0], [0]]);

    bench.leave(ada, 3020);
    bench.assert_waits(3100, 33_020);
    let ada = bench.enter(0);
    bench.assert_waits(20_000, 23_000);
    assert!(bench.turn(23_000).is_empty());

    bench.leave(ada, 23_000);
    assert_eq!(bench.review(53_000), Next::Stop(Stop::Dropped(GRACE)));
}

#[test]
fn an_open_seat_is_waited_for_as_long_as_a_move_even_while_its_host_is_away() {
    let mut bench = Bench::new::<Conquer>("p_");
    bench.show(0, 0, &[0]);
    bench.assert_waits(60_000, 300_000);
    assert_eq!(bench.review(300_000), Next::Stop(Stop::Unfilled(IDLE)));
}

#[tokio::test]
async fn a_slow_guest_skips_to_the_latest_position_but_not_past_its_briefing() {
    let mut bench = Bench::new::<Archers>("pb");
    let mut spectator = bench.room.enter(Wish::Watch).unwrap();
    (0..100).for_each(|turn| bench.show(0, turn, &[0, 1]));
    let binary = |bytes: &[u8]| News::Binary(bytes.into());
    assert_eq!(spectator.news().await[1..], [binary(b"briefing"), binary(&[99])]);
    bench.show(0, 100, &[0, 1]);
    assert_eq!(spectator.news().await, [binary(&[100])]);
}
