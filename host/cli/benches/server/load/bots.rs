use fuelpit_core::Rng;

pub(super) const PYTHON: &str = include_str!("../../../../../bots/miners/starter.py");

/// What a bot does in each turn: an endless loop, a trap, taking all memory, a flood of logs, and a bad reply.
const MISDEEDS: [&str; 5] = [
    "(loop $again (br $again))",
    "unreachable",
    "(loop $more (br_if $more (i32.ge_s (memory.grow (i32.const 1)) (i32.const 0))))
     (memory.fill (i32.const 0) (i32.const 1) (i32.mul (memory.size) (i32.const 65536)))",
    "(local.set 0 (i32.const 100))
     (loop $more (call $log (i32.const 0) (i32.const 65536))
        (br_if $more (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))",
    "(call $reply (i32.const 0) (i32.const 60000))",
];

pub(super) fn misbehaving(kind: usize, rng: &mut Rng) -> Vec<u8> {
    let module = format!(
        r#"(module
            (import "arena" "reply" (func $reply (param i32 i32)))
            (import "arena" "log" (func $log (param i32 i32)))
            (memory (export "memory") 1)
            (data (i32.const 0) "{}")
            (global $briefed (mut i32) (i32.const 0))
            (func (export "turn") (param i32)
                (if (global.get $briefed) (then {}))
                (global.set $briefed (i32.const 1))))"#,
        rng.next_u64(),
        MISDEEDS[kind % MISDEEDS.len()]
    );
    wat::parse_str(module).unwrap()
}

/// Half are new Python source. The others are house bots, and a tenth of those differ, so that they are compiled anew.
pub(super) fn ordinary(rng: &mut Rng) -> Vec<u8> {
    let house = fuelpit_assets::house_bot("miners", rng.pick(&["@random", "@starter", "@champion"]).unwrap()).unwrap();
    match rng.below(20) {
        0..10 => format!("{PYTHON}\nVERSION = {}\n", rng.next_u64()).into_bytes(),
        10 => crate::with_custom_section(house.wasm, &rng.next_u64().to_le_bytes()),
        _ => house.wasm.to_vec(),
    }
}
