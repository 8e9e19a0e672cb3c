//! Reads a client's bytes as the gateway would, with no socket.

use fuelpit_archers::Archers;
use fuelpit_archers::protocol::{Reply, check_result};

use crate::request::{self, Config, Failure, Request};
use crate::setup::Setup;
use crate::wire::split_frame;

/// Takes each frame both as an agent's reply and as a request. Returns the match that the requests have set up.
pub fn read_frames(mut bytes: &[u8]) -> Option<Archers> {
    let mut setup = None;
    while let Some((body, rest)) = split_frame(bytes) {
        bytes = rest;
        _ = (Reply::read(body, 0), check_result(body));
        if let Err(failure) = obey(body, &mut setup) {
            let reply = failure.reply();
            assert!(reply.is_ascii() && reply.len() <= u16::MAX.into(), "a refusal is one frame of ASCII");
        }
    }
    Some(setup?.start().expect("a match that was accepted can start"))
}

fn obey(body: &[u8], setup: &mut Option<Setup>) -> Result<(), Failure> {
    let message = request::parse(body)?;
    match (Request::read(&message)?, setup.as_ref().filter(|last| last.is_sandbox())) {
        ((Request::Config, fields), _) => *setup = Some(Config::read(fields)?.setup),
        ((Request::Reset, fields), Some(last)) => *setup = Some(request::reset(fields, last).map_err(Failure::Reset)?),
        _ => {}
    }
    Ok(())
}
