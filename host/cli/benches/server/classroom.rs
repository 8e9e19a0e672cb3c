//! 30 Python teams play a Mages round robin on two workers.

use std::time::Instant;

use crate::arena::Arena;

const TEAMS: usize = 30;
const STARTER: &str = include_str!("../../../../bots/mages/starter.py");

pub(crate) fn run() {
    let arena = Arena::start(2);
    let competition = arena.competition_of("mages", "@idle", 0);
    for team in 0..TEAMS {
        let source = STARTER.replace("self.health = 35", &format!("self.health = {}", 20 + team));
        let source = source.replace("self.attack = 25", &format!("self.attack = {}", 40 - team));
        arena.enter(competition, "mages", &format!("Team{team}"), source);
    }
    arena.wait_until_idle();

    let started = Instant::now();
    arena.begin_round_robin(competition, 1);
    let battles = arena.wait_for_end(competition);
    println!("{TEAMS} Python teams played {battles} battles in {:.1?}", started.elapsed());
}
