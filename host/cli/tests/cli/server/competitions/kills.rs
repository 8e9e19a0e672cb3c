//! `kill -9`, again and again, in the middle of a tournament.

use fuelpit_core::{Rng, Seed};

use super::*;

const KILLS: u32 = 50;
const FINISHED: &str = r#"fuelpit_matches{status="finished"}"#;

impl Contest {
    /// Serves a new copy of the backup `start.zip`.
    fn start_over(self, folder: &str) -> Self {
        self.desk.output(&format!("admin restore start.zip --data {folder}"), 0);
        self.restart(&format!("--workers 2 --data {folder}"))
    }
}

#[test]
fn fifty_kills_change_nothing_in_a_tournament_and_lose_no_upload() {
    let contest = Contest::new("--workers 0", &json!({"settings": {"length.min": 60, "length.max": 90}}));
    // Equal bots, so that who meets whom hangs on the very seeds and results.
    for (name, bot) in ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"].into_iter().zip(["@starter", "@random"].repeat(3)) {
        contest.enter(name).submit(house_bot(bot));
    }
    let tournament = contest.begin(&json!({"format": "double-elimination", "seeds": 8}));
    contest.desk.output("admin backup start.zip", 0);
    let contest = contest.start_over("undisturbed");
    let expected = contest.record(&tournament);
    // Six entrants need at least ten meetings, of eight seeds from both seats.
    assert!(expected.1.len() >= 160);

    let (mut contest, mut rng, mut kills) = (contest, Rng::new(Seed(9), "kills"), 0);
    // A quick machine may finish the tournament before all the kills have come. Then it is played once more.
    while kills < KILLS {
        let folder = format!("killed-from-{kills}");
        contest = contest.start_over(&folder);
        let (mut uploads, mut acknowledged) = (Vec::new(), 0);
        let is_running = |contest: &Contest| contest.organiser.get(&tournament).json(200)["status"] == "running";
        while kills < KILLS && is_running(&contest) {
            let admin = &contest.organiser;
            assert!(admin.metric(FINISHED) >= acknowledged);
            let due = acknowledged + u64::from(rng.below(4));
            while admin.metric(FINISHED) < due && is_running(&contest) {}
            if rng.below(4) == 0 {
                let file = bot_that_in_turn(1, "", &format!("upload {kills}"));
                uploads.push((admin.upload("late", &file).json(201)["id"].take(), file));
            } else {
                std::thread::sleep(Duration::from_micros(rng.below(10_000).into()));
            }
            acknowledged = admin.metric(FINISHED);
            contest.server.kill_with_children();
            kills += 1;
            contest = contest.restart(&format!("--workers 2 --data {folder}"));
        }
        assert_eq!(contest.record(&tournament), expected);
        for (id, file) in uploads {
            assert_eq!(contest.organiser.get(&format!("/bots/{id}/file")).body, file);
        }
    }
    contest.desk.write("bundle.zip", contest.organiser.get(&format!("{tournament}/bundle")).body);
    contest.desk.output("verify bundle.zip", 0);
}
