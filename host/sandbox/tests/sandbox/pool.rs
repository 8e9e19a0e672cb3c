//! What only a pool could get wrong. `play_both_ways` tries the rest with one and without.

use fuelpit_sandbox::limits;

use super::*;

#[test]
fn an_instance_finds_nothing_of_the_one_before_it() {
    // In its data, beside that, in a page that it grows by, and past what a pool wipes in place.
    let places = [0, 4, 70_000, 40 << 20];
    let report =
        |(slot, address)| format!("(i32.store8 (i32.const {}) (i32.load8_u (i32.const {address})))", 102 + slot);
    let scribble = |address| format!("(i32.store8 (i32.const {address}) (i32.const 255))");
    let turn = format!(
        "(i32.store8 (i32.const 100) (memory.grow (i32.const 700)))
        (i32.store8 (i32.const 101) (ref.is_null (table.get (i32.const 0))))
        {}
        (call $reply (i32.const 100) (i32.const 6))
        {}
        (table.set (i32.const 0) (ref.func $turn))",
        String::from_iter((0..).zip(places).map(report)),
        places.map(scribble).concat(),
    );
    let sandbox = pooled(1);
    let with_data = |data: u8| {
        sandbox.admit(&bot(&turn, &format!(r#"(table 1 funcref) (data (i32.const 0) "\{data:02x}")"#)), RULES).unwrap()
    };
    let (first, second) = (with_data(7), with_data(9));
    for (bot, data) in [(&first, 7), (&first, 7), (&second, 9), (&first, 7)] {
        let call = |thread: &BotThread| Instance::new(bot, 0, thread).unwrap().call(b"", ALLOWANCE).unwrap();
        assert_eq!(reply(BotThread::run(call).unwrap()), [1, 1, data, 0, 0, 0]);
    }
}

#[test]
fn it_has_room_for_the_largest_memory_and_table() {
    let (pages, elements) = (limits::MEMORY_BYTES >> 16, 100_000);
    let text = format!(
        r#"(module (memory (export "memory") {pages}) (table {elements} funcref) (func (export "turn") (param i32)))"#
    );
    assert_eq!(play_in(&pooled(1), &wat::parse_str(text).unwrap(), &[b""], ALLOWANCE)[0].result, Ok(Reply::None));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_full_one_is_the_hosts_fault_until_an_instance_ends() {
    let bot = pooled(1).admit(&bot("", ""), RULES).unwrap();
    let start_three = |thread: &BotThread| {
        let first = Instance::new(&bot, 0, thread).unwrap();
        assert!(matches!(Instance::new(&bot, 0, thread), Err(fuelpit_sandbox::HostFault::Engine(_))));
        drop(first);
        assert!(Instance::new(&bot, 0, thread).is_ok());
    };
    BotThread::run(start_three).unwrap();
}

#[test]
fn one_that_is_too_large_to_reserve_is_done_without() {
    assert_eq!(play_in(&pooled(usize::MAX), &bot("", ""), &[b""], ALLOWANCE)[0].result, Ok(Reply::None));
}
