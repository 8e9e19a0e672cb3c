//! The server's children, as the kernel sees them, and what happens when they fail.

use rustix::process::Signal;

use super::*;
use crate::processes::{about, children_of, signal, status};

const CELL: &str = "cell-for-parent";

impl Server {
    /// As `kill -9` does, with no chance for the server to notice that its children have gone.
    pub(super) fn kill_with_children(&self) {
        let children = children_of(self.process.id(), "-for-parent");
        [self.process.id()].into_iter().chain(children).for_each(|process| signal(process, Signal::KILL));
    }
}

impl Client {
    /// `name` has its labels, as in `fuelpit_matches{status="queued"}`.
    pub(super) fn metric(&self, name: &str) -> u64 {
        let page = self.page("/metrics").text(200);
        page.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
    }
}

fn assert_confined(child: u32) {
    assert_eq!([status(child, "Seccomp").unwrap(), status(child, "NoNewPrivs").unwrap()], ["2", "1"]);
    assert_eq!(about(child, "environ"), "");
    let limits = about(child, "limits");
    let limit = |name| limits.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()).unwrap();
    assert!(limit("Max core file size") == "0" && limit("Max cpu time") != "unlimited");
    for descriptor in fs::read_dir(format!("/proc/{child}/fd")).unwrap() {
        let target = fs::read_link(descriptor.unwrap().path()).unwrap().display().to_string();
        assert!(["pipe:", "/dev/null", "/memfd:"].iter().any(|start| target.starts_with(start)), "{target}");
    }
}

#[test]
fn cells_and_compilers_are_confined_and_hold_nothing_of_the_servers() {
    let (desk, server, ada) = arena("--workers 0");
    ada.upload("mine", house_bot("@idle")).json(201);
    let [cell] = children_of(server.process.id(), CELL)[..] else { panic!("one cell does all the work") };
    assert_confined(cell);
    let health = server.user(&desk, "Root --admin").page("/admin/health").text(200);
    assert!(health.contains("under rlimits") && health.contains("and seccomp") && !health.contains("broke out"));

    std::thread::scope(|scope| {
        let upload = scope.spawn(|| ada.upload("costly", &crate::compiler::costly_module()));
        let compiler = until(|| children_of(server.process.id(), "compile-for-parent").pop());
        until(|| (status(compiler, "Seccomp").unwrap() == "2").then_some(()));
        assert_confined(compiler);
        // What the kernel sends at the limit.
        signal(compiler, Signal::XCPU);
        assert!(upload.join().unwrap().problem(422).contains("to compile; split its largest functions"));
    });
    ada.upload("next", &bot_that_in_turn(1, "", "")).json(201);

    // No cell outlives a server that is killed.
    drop(server);
    until(|| status(cell, "State").is_none_or(|state| state.starts_with('Z')).then_some(()));
}

#[test]
fn a_match_whose_cell_is_killed_is_played_again_with_the_same_result() {
    let (desk, server, ada) = arena("--workers 1 --no-house-matches");
    let root = server.user(&desk, "Root --admin");
    let bots = json!(["@starter", "@random"]);
    let undisturbed = ada.wait_for(&ada.queue(&bots), "finished");

    let cells = children_of(server.process.id(), CELL);
    cells.iter().for_each(|&cell| signal(cell, Signal::STOP));
    let id = ada.queue(&bots);
    ada.wait_for(&id, "running");
    // A cell that is found dead before it is given the match is no fault, so wait until one has been given it.
    let is_supervised = |task: fs::DirEntry| {
        let status = fs::read_to_string(task.path().join("status")).unwrap_or_default();
        status.starts_with(&format!("Name:\tmatch {id}\n")) && status.contains("(sleeping)")
    };
    until(|| {
        fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap().flatten().any(is_supervised).then_some(())
    });
    cells.iter().for_each(|&cell| signal(cell, Signal::KILL));

    assert_eq!(ada.wait_for(&id, "finished")["result"], undisturbed["result"]);
    assert_eq!([root.metric("fuelpit_host_faults_total"), root.metric("fuelpit_suspended_bots")], [1, 0]);
}
