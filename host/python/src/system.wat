;; Files, clocks and exit for a C library that was built for WASI 0.2, on top of the sandbox's WASI preview 1.
;;
;; It is written in WebAssembly text because no compiler's version may change a bot's fuel.
(module
  (@dylink.0 (mem-info (memory 4608 3)))
  (import "env" "memory" (memory 0))
  (import "env" "__memory_base" (global $base i32))
  (import "GOT.mem" "errno" (global $errno (mut i32)))
  (import "env" "calloc" (func $calloc (param i32 i32) (result i32)))
  (import "env" "free" (func $free (param i32)))
  (import "env" "strlen" (func $strlen (param i32) (result i32)))
  (import "env" "strnlen" (func $strnlen (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "clock_time_get" (func $clock_time_get (param i32 i64 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_close" (func $fd_close (param i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_filestat_get" (func $fd_filestat_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_readdir" (func $fd_readdir (param i32 i32 i32 i64 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_seek" (func $fd_seek (param i32 i64 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "path_filestat_get"
    (func $path_filestat_get (param i32 i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "path_open"
    (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll_oneoff (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $proc_exit (param i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random_get (param i32 i32) (result i32)))

  ;; Our memory: a call's input and its output, the working folder, and the full path that is being looked up.
  (global $in i32 (global.get $base))
  (global $out i32 (i32.add (global.get $base) (i32.const 64)))
  (global $folder i32 (i32.add (global.get $base) (i32.const 512)))
  (global $path i32 (i32.add (global.get $base) (i32.const 1536)))
  (global $longest_folder i32 (i32.const 1023))
  (global $longest_path i32 (i32.const 2000))
  (global $root i32 (i32.const 3))

  ;; Turns WASI's error number into C's convention: 0, or -1 with `errno` set.
  (func $status (param $error i32) (result i32)
    (if (i32.eqz (local.get $error)) (then (return (i32.const 0))))
    (i32.store (global.get $errno) (local.get $error))
    (i32.const -1))

  ;; The number that the call has written to $out, or -1.
  (func $result (param $error i32) (result i32)
    (i32.or (call $status (local.get $error)) (i32.load (global.get $out))))

  ;; ---- Paths

  ;; Writes the full path to $path, and returns its length.
  (func $locate (param $name i32) (result i32) (local $start i32) (local $length i32)
    (if (i32.ne (i32.load8_u (local.get $name)) (i32.const 0x2f)) (then
      (local.set $start (call $strlen (global.get $folder)))
      (memory.copy (global.get $path) (global.get $folder) (local.get $start))
      (i32.store8 (i32.add (global.get $path) (local.get $start)) (i32.const 0x2f))
      (local.set $start (i32.add (local.get $start) (i32.const 1)))))
    (local.set $length (call $strnlen (local.get $name) (global.get $longest_path)))
    ;; An empty name must not be found, so it keeps its terminator.
    (local.set $length (i32.add (local.get $length) (i32.eqz (local.get $length))))
    (memory.copy (i32.add (global.get $path) (local.get $start)) (local.get $name) (local.get $length))
    (i32.add (local.get $start) (local.get $length)))

  ;; C's flags hold WASI's from bit 12 on, and the right to write in bit 28.
  (func $open (export "open") (param $name i32) (param $flags i32) (param $mode i32) (result i32)
    (call $result (call $path_open
      (global.get $root) (i32.const 0) (global.get $path) (call $locate (local.get $name))
      (i32.and (i32.shr_u (local.get $flags) (i32.const 12)) (i32.const 15))
      (i64.extend_i32_u (i32.and (i32.shr_u (local.get $flags) (i32.const 22)) (i32.const 64)))
      (i64.const 0) (i32.const 0) (global.get $out))))

  (func $open_folder (param $name i32) (result i32)
    (call $open (local.get $name) (i32.const 0x2000) (i32.const 0)))

  (func $look_up (param $name i32) (result i32)
    (call $path_filestat_get
      (global.get $root) (i32.const 0) (global.get $path) (call $locate (local.get $name)) (global.get $out)))

  ;; Mode 2 asks whether it may be written.
  (func (export "access") (param $name i32) (param $mode i32) (result i32)
    (call $status (select (i32.const 69) (call $look_up (local.get $name)) (i32.and (local.get $mode) (i32.const 2)))))

  (func (export "chdir") (param $name i32) (result i32) (local $fd i32) (local $length i32)
    (local.set $fd (call $open_folder (local.get $name)))
    (if (i32.lt_s (local.get $fd) (i32.const 0)) (then (return (i32.const -1))))
    (drop (call $fd_close (local.get $fd)))
    (local.set $length (call $locate (local.get $name)))
    (if (i32.gt_u (local.get $length) (global.get $longest_folder)) (then (return (call $status (i32.const 37)))))
    (memory.copy (global.get $folder) (global.get $path) (local.get $length))
    (i32.store8 (i32.add (global.get $folder) (local.get $length)) (i32.const 0))
    (i32.const 0))

  (func (export "getcwd") (param $buffer i32) (param $room i32) (result i32) (local $size i32)
    (local.set $size (i32.add (call $strlen (global.get $folder)) (i32.const 1)))
    (if (i32.gt_u (local.get $size) (local.get $room)) (then
      (drop (call $status (i32.const 68)))
      (return (i32.const 0))))
    (memory.copy (local.get $buffer) (global.get $folder) (local.get $size))
    (local.get $buffer))

  ;; ---- Status

  ;; Fills a `struct stat` from the `filestat` in $out.
  (func $describe (param $error i32) (param $stat i32) (result i32) (local $kind i32)
    (local.set $kind (i32.load8_u offset=16 (global.get $out)))
    (memory.fill (local.get $stat) (i32.const 0) (i32.const 120))
    (i64.store offset=8 (local.get $stat) (i64.load offset=8 (global.get $out)))
    (i64.store offset=16 (local.get $stat) (i64.const 1))
    ;; The kinds 2, 3 and 4 (terminal, folder, file) have the modes 0x2000, 0x4000 and 0x8000. All may be read.
    (i32.store offset=24 (local.get $stat) (i32.or (i32.shl (i32.const 0x800) (local.get $kind)) (i32.const 0x124)))
    (i64.store offset=48 (local.get $stat) (i64.load offset=32 (global.get $out)))
    (call $status (local.get $error)))

  (func (export "stat") (export "lstat") (param $name i32) (param $stat i32) (result i32)
    (call $describe (call $look_up (local.get $name)) (local.get $stat)))

  (func (export "fstat") (param $fd i32) (param $stat i32) (result i32)
    (call $describe (call $fd_filestat_get (local.get $fd) (global.get $out)) (local.get $stat)))

  ;; No descriptor has any flag.
  (func (export "fcntl") (param $fd i32) (param i32 i32) (result i32)
    (call $status (call $fd_filestat_get (local.get $fd) (global.get $out))))

  (func (export "isatty") (param i32) (result i32) (i32.const 0))

  ;; ---- Reading and writing

  (func $one_buffer (param $buffer i32) (param $length i32) (result i32 i32 i32)
    (i32.store (global.get $in) (local.get $buffer))
    (i32.store offset=4 (global.get $in) (local.get $length))
    (global.get $in) (i32.const 1) (global.get $out))

  (func (export "read") (param $fd i32) (param $buffer i32) (param $length i32) (result i32)
    (call $result (call $fd_read (local.get $fd) (call $one_buffer (local.get $buffer) (local.get $length)))))

  (func (export "write") (param $fd i32) (param $buffer i32) (param $length i32) (result i32)
    (call $result (call $fd_write (local.get $fd) (call $one_buffer (local.get $buffer) (local.get $length)))))

  (func $lseek (export "lseek") (param $fd i32) (param $offset i64) (param $from i32) (result i64)
    (i64.or
      (i64.extend_i32_s (call $status
        (call $fd_seek (local.get $fd) (local.get $offset) (local.get $from) (global.get $out))))
      (i64.load (global.get $out))))

  (func (export "__wasilibc_tell") (param $fd i32) (result i64)
    (call $lseek (local.get $fd) (i64.const 0) (i32.const 1)))

  (func $close (export "close") (param $fd i32) (result i32)
    (call $status (call $fd_close (local.get $fd))))

  ;; ---- Listing. Our `DIR` holds the descriptor, at 8 the next entry's number, and at 16 a `struct dirent`.

  (func (export "opendir") (param $name i32) (result i32) (local $fd i32) (local $listing i32)
    (local.set $fd (call $open_folder (local.get $name)))
    (if (i32.lt_s (local.get $fd) (i32.const 0)) (then (return (i32.const 0))))
    (if (local.tee $listing (call $calloc (i32.const 1) (i32.const 288)))
      (then (i32.store (local.get $listing) (local.get $fd))))
    (local.get $listing))

  ;; Asks for one entry: 24 bytes, and a name of up to 255.
  (func (export "readdir") (param $listing i32) (result i32) (local $length i32)
    (if (call $status (call $fd_readdir
          (i32.load (local.get $listing)) (global.get $out) (i32.const 279)
          (i64.load offset=8 (local.get $listing)) (global.get $in)))
      (then (return (i32.const 0))))
    (if (i32.eqz (i32.load (global.get $in))) (then (return (i32.const 0))))
    (local.set $length (i32.load8_u offset=16 (global.get $out)))
    (i64.store offset=8 (local.get $listing) (i64.load (global.get $out)))
    (i64.store offset=16 (local.get $listing) (i64.load offset=8 (global.get $out)))
    (i32.store8 offset=24 (local.get $listing) (i32.load8_u offset=20 (global.get $out)))
    (memory.copy
      (i32.add (local.get $listing) (i32.const 25)) (i32.add (global.get $out) (i32.const 24)) (local.get $length))
    (i32.store8 offset=25 (i32.add (local.get $listing) (local.get $length)) (i32.const 0))
    (i32.add (local.get $listing) (i32.const 16)))

  (func (export "closedir") (param $listing i32) (result i32)
    (call $close (i32.load (local.get $listing)))
    (call $free (local.get $listing)))

  ;; ---- Time

  (func $now (param $clock i32) (result i64)
    (drop (call $clock_time_get (local.get $clock) (i64.const 1) (global.get $out)))
    (i64.load (global.get $out)))

  (func $write_time (param $nanoseconds i64) (param $time i32)
    (i64.store (local.get $time) (i64.div_u (local.get $nanoseconds) (i64.const 1000000000)))
    (i64.store32 offset=8 (local.get $time) (i64.rem_u (local.get $nanoseconds) (i64.const 1000000000))))

  (func (export "wasi:clocks/wall-clock@0.2.0#now") (param $time i32)
    (call $write_time (call $now (i32.const 0)) (local.get $time)))
  (func (export "wasi:clocks/wall-clock@0.2.0#resolution") (param $time i32)
    (call $write_time (i64.const 1) (local.get $time)))
  (func (export "wasi:clocks/monotonic-clock@0.2.0#now") (result i64) (call $now (i32.const 1)))
  (func (export "wasi:clocks/monotonic-clock@0.2.0#resolution") (result i64) (i64.const 1))

  ;; To sleep, the C library makes a timer and waits for it. Making it moves the clock on, so the wait is nothing.
  (func $timer (param $nanoseconds i64) (param $is_deadline i32) (result i32)
    (memory.fill (global.get $in) (i32.const 0) (i32.const 48))
    (i32.store offset=16 (global.get $in) (i32.const 1))
    (i64.store offset=24 (global.get $in) (local.get $nanoseconds))
    (i32.store offset=40 (global.get $in) (local.get $is_deadline))
    (call $poll_oneoff (global.get $in) (global.get $out) (i32.const 1) (global.get $out)))
  (func (export "wasi:clocks/monotonic-clock@0.2.0#subscribe-duration") (param $nanoseconds i64) (result i32)
    (call $timer (local.get $nanoseconds) (i32.const 0)))
  (func (export "wasi:clocks/monotonic-clock@0.2.0#subscribe-instant") (param $nanoseconds i64) (result i32)
    (call $timer (local.get $nanoseconds) (i32.const 1)))
  (func (export "wasi:io/poll@0.2.0#[method]pollable.block") (export "wasi:io/poll@0.2.0#[resource-drop]pollable")
    (param i32))

  ;; ---- The process

  (func (export "getentropy") (param $buffer i32) (param $length i32) (result i32)
    (call $status (call $random_get (local.get $buffer) (local.get $length))))

  ;; Only for the C library's stack canary, which may as well be zeros.
  (func (export "wasi:random/random@0.2.0#get-random-bytes") (param $length i64) (param $list i32)
    (i32.store (local.get $list) (call $calloc (i32.const 1) (i32.wrap_i64 (local.get $length))))
    (i64.store32 offset=4 (local.get $list) (local.get $length)))

  ;; Each is an empty list.
  (func
    (export "wasi:cli/environment@0.2.0#get-arguments")
    (export "wasi:cli/environment@0.2.0#get-environment")
    (export "wasi:filesystem/preopens@0.2.0#get-directories")
    (param $list i32)
    (i64.store (local.get $list) (i64.const 0)))

  (func (export "exit") (export "_exit") (param $code i32) (call $proc_exit (local.get $code))))
