;; Joins the bot ABI to CPython: it passes each message to a Python function, and gives Python the module `_arena`.
(module
  (@dylink.0 (mem-info (memory 512 2)))
  (import "env" "memory" (memory 0))
  (import "env" "__memory_base" (global $base i32))
  (import "GOT.func" "arena_reply" (global $reply_pointer (mut i32)))
  (import "GOT.func" "arena_draw" (global $draw_pointer (mut i32)))
  (import "GOT.func" "arena_fail" (global $fail_pointer (mut i32)))
  (import "GOT.func" "arena_fuel_left" (global $fuel_left_pointer (mut i32)))
  (import "GOT.func" "arena_seed" (global $seed_pointer (mut i32)))
  (import "arena" "read" (func $read (param i32)))
  (import "arena" "reply" (func $reply (param i32 i32)))
  (import "arena" "draw" (func $draw (param i32 i32)))
  (import "arena" "fail" (func $fail (param i32 i32)))
  (import "arena" "fuel_left" (func $fuel_left (result i64)))
  (import "arena" "seed" (func $seed (result i64)))
  (import "env" "run_constructors" (func $run_constructors))
  (import "env" "calloc" (func $calloc (param i32 i32) (result i32)))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (import "env" "strlen" (func $strlen (param i32) (result i32)))
  (import "env" "Py_DecRef" (func $release (param i32)))
  (import "env" "Py_GetConstant" (func $constant (param i32) (result i32)))
  (import "env" "Py_InitializeEx" (func $initialize (param i32)))
  (import "env" "PyBytes_AsString" (func $bytes_content (param i32) (result i32)))
  (import "env" "PyBytes_FromStringAndSize" (func $new_bytes (param i32 i32) (result i32)))
  (import "env" "PyBytes_Size" (func $bytes_size (param i32) (result i32)))
  (import "env" "PyErr_Print" (func $print_error))
  (import "env" "PyImport_AddModule" (func $add_module (param i32) (result i32)))
  (import "env" "PyLong_FromUnsignedLongLong" (func $new_integer (param i64) (result i32)))
  (import "env" "PyModule_AddFunctions" (func $add_functions (param i32 i32) (result i32)))
  (import "env" "PyObject_CallNoArgs" (func $call_alone (param i32) (result i32)))
  (import "env" "PyObject_CallOneArg" (func $call_with (param i32 i32) (result i32)))
  (import "env" "PyObject_GetAttrString" (func $attribute (param i32 i32) (result i32)))
  (import "env" "PyRun_SimpleString" (func $run_script (param i32) (result i32)))

  ;; Our memory: two Python functions, the table of `_arena`'s methods, and text.
  (global $on_message i32 (global.get $base))
  (global $on_trap i32 (i32.add (global.get $base) (i32.const 4)))
  (global $methods i32 (i32.add (global.get $base) (i32.const 16)))
  (global $text i32 (i32.add (global.get $base) (i32.const 128)))
  ;; $boot reads it in this order. A fixed hash seed keeps the order of sets, and so the fuel, the same everywhere.
  (data (i32.add (global.get $base) (i32.const 128))
    "PYTHONHASHSEED=0\00PYTHONHOME=/python\00PYTHONPATH=/python\00PYTHONUTF8=1\00PYTHONUNBUFFERED=1\00"
    "PYTHONDONTWRITEBYTECODE=1\00PYTHONNOUSERSITE=1\00\00"
    "reply\00draw\00fail\00fuel_left\00seed\00_arena\00on_message\00on_trap\00")

  (func (export "turn") (param $length i32) (local $message i32)
    (if (i32.eqz (i32.load (global.get $on_message))) (then (return (call $boot (local.get $length)))))
    (local.set $message (call $checked (call $new_bytes (i32.const 0) (local.get $length))))
    (call $read (call $bytes_content (local.get $message)))
    (call $release (call $checked (call $call_with (i32.load (global.get $on_message)) (local.get $message))))
    (call $release (local.get $message)))

  (func (export "backtrace")
    (drop (call $call_alone (i32.load (global.get $on_trap)))))

  (func $checked (param $object i32) (result i32)
    (if (i32.eqz (local.get $object)) (then (call $print_error) (unreachable)))
    (local.get $object))

  ;; The very first message is a script, which must set `_arena.on_message` and `_arena.on_trap`. Bots start from a
  ;; snapshot that is taken after it.
  (func $boot (param $length i32) (local $script i32) (local $name i32) (local $module i32)
    (call $run_constructors)
    (local.set $name (global.get $text))
    (loop $variables
      (drop (call $putenv (local.get $name)))
      (br_if $variables (i32.load8_u (local.tee $name (call $next (local.get $name))))))
    (call $initialize (i32.const 0))

    ;; The flag 8 is METH_O, and 4 is METH_NOARGS.
    (call $next (local.get $name))
    (call $method (i32.const 0) (global.get $reply_pointer) (i32.const 8))
    (call $method (i32.const 1) (global.get $draw_pointer) (i32.const 8))
    (call $method (i32.const 2) (global.get $fail_pointer) (i32.const 8))
    (call $method (i32.const 3) (global.get $fuel_left_pointer) (i32.const 4))
    (call $method (i32.const 4) (global.get $seed_pointer) (i32.const 4))
    (local.set $module (call $checked (call $add_module (local.tee $name))))
    (drop (call $add_functions (local.get $module) (global.get $methods)))

    (call $read (local.tee $script (call $calloc (i32.add (local.get $length) (i32.const 1)) (i32.const 1))))
    (if (call $run_script (local.get $script)) (then (unreachable)))
    (local.set $name (call $next (local.get $name)))
    (i32.store (global.get $on_message) (call $checked (call $attribute (local.get $module) (local.get $name))))
    (local.set $name (call $next (local.get $name)))
    (i32.store (global.get $on_trap) (call $checked (call $attribute (local.get $module) (local.get $name)))))

  (func $next (param $name i32) (result i32)
    (i32.add (i32.add (local.get $name) (call $strlen (local.get $name))) (i32.const 1)))

  ;; Fills one `PyMethodDef`, and returns the name after its own.
  (func $method (param $name i32) (param $index i32) (param $function i32) (param $flags i32) (result i32)
    (local $entry i32)
    (local.set $entry (i32.add (global.get $methods) (i32.mul (local.get $index) (i32.const 16))))
    (i32.store (local.get $entry) (local.get $name))
    (i32.store offset=4 (local.get $entry) (local.get $function))
    (i32.store offset=8 (local.get $entry) (local.get $flags))
    (call $next (local.get $name)))

  ;; Only our own code calls these, always with `bytes`. Anything else is the bot's doing, and traps.
  (func $span (param $bytes i32) (result i32 i32)
    (call $checked (call $bytes_content (local.get $bytes)))
    (call $bytes_size (local.get $bytes)))

  (func $none (result i32) (call $constant (i32.const 0)))

  (func (export "arena_reply") (param $module i32) (param $bytes i32) (result i32)
    (call $reply (call $span (local.get $bytes))) (call $none))
  (func (export "arena_draw") (param $module i32) (param $bytes i32) (result i32)
    (call $draw (call $span (local.get $bytes))) (call $none))
  (func (export "arena_fail") (param $module i32) (param $bytes i32) (result i32)
    (call $fail (call $span (local.get $bytes))) (call $none))
  (func (export "arena_fuel_left") (param i32 i32) (result i32) (call $new_integer (call $fuel_left)))
  (func (export "arena_seed") (param i32 i32) (result i32) (call $new_integer (call $seed))))
