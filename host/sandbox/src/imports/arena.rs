//! The `arena` module.

use wasmtime::{Caller, Linker, Result};

use super::{Host, borrow, charge};
use crate::Outbox;

const MODULE: &str = "arena";

pub(super) fn define(linker: &mut Linker<Host>) -> Result<()> {
    linker.func_wrap(MODULE, "read", read)?;
    let receivers = [
        ("arena.reply", Outbox::reply as fn(&mut Outbox, &[u8])),
        ("arena.log", Outbox::log),
        ("arena.draw", Outbox::draw),
        ("arena.fail", Outbox::fail),
    ];
    for (import, receive) in receivers {
        let name = import.trim_start_matches("arena.");
        linker.func_wrap(MODULE, name, move |mut caller: Caller<Host>, ptr: u32, len: u32| {
            let (bytes, host) = borrow(&mut caller, import, ptr, len as usize)?;
            receive(&mut host.outbox, bytes);
            Ok(())
        })?;
    }
    linker.func_wrap(MODULE, "fuel_left", |mut caller: Caller<Host>| charge(&mut caller, 0))?;
    linker.func_wrap(MODULE, "seed", |mut caller: Caller<Host>| charge(&mut caller, 0).map(|_| caller.data().seed))?;
    Ok(())
}

fn read(mut caller: Caller<Host>, ptr: u32) -> Result<()> {
    let len = caller.data().message.len();
    let (bytes, host) = borrow(&mut caller, "arena.read", ptr, len)?;
    bytes.copy_from_slice(&host.message);
    Ok(())
}
