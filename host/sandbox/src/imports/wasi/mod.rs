//! A deterministic subset of WASI preview 1. Nothing here reaches the operating system.

mod call;
mod filesystem;
mod process;
mod streams;
mod time;

use wasmtime::{Caller, FuncType, Linker, Result, Val, ValType};

use self::call::{Call, Errno, Stop};
pub(super) use self::filesystem::Descriptors;
use super::Host;
use crate::fault::Exit;

const MODULE: &str = "wasi_snapshot_preview1";

type Handler = fn(&mut Call) -> Result<(), Stop>;

/// Every function that returns an error number. In its parameters, `i` is an `i32` and `l` an `i64`.
const FUNCTIONS: [(&str, &str, Handler); 45] = [
    ("args_get", "ii", process::args_get),
    ("args_sizes_get", "ii", process::args_sizes_get),
    ("clock_res_get", "ii", time::clock_res_get),
    ("clock_time_get", "ili", time::clock_time_get),
    ("environ_get", "ii", nothing_to_do),
    ("environ_sizes_get", "ii", process::environ_sizes_get),
    ("fd_advise", "illi", nothing_to_do),
    ("fd_allocate", "ill", unsupported),
    ("fd_close", "i", filesystem::fd_close),
    ("fd_datasync", "i", unsupported),
    ("fd_fdstat_get", "ii", filesystem::fd_fdstat_get),
    ("fd_fdstat_set_flags", "ii", nothing_to_do),
    ("fd_fdstat_set_rights", "ill", unsupported),
    ("fd_filestat_get", "ii", filesystem::fd_filestat_get),
    ("fd_filestat_set_size", "il", unsupported),
    ("fd_filestat_set_times", "illi", unsupported),
    ("fd_pread", "iiili", streams::fd_pread),
    ("fd_prestat_dir_name", "iii", filesystem::fd_prestat_dir_name),
    ("fd_prestat_get", "ii", filesystem::fd_prestat_get),
    ("fd_pwrite", "iiili", unsupported),
    ("fd_read", "iiii", streams::fd_read),
    ("fd_readdir", "iiili", filesystem::fd_readdir),
    ("fd_renumber", "ii", unsupported),
    ("fd_seek", "ilii", streams::fd_seek),
    ("fd_sync", "i", unsupported),
    ("fd_tell", "ii", streams::fd_tell),
    ("fd_write", "iiii", streams::fd_write),
    ("path_create_directory", "iii", unsupported),
    ("path_filestat_get", "iiiii", filesystem::path_filestat_get),
    ("path_filestat_set_times", "iiiilli", unsupported),
    ("path_link", "iiiiiii", unsupported),
    ("path_open", "iiiiillii", filesystem::path_open),
    ("path_readlink", "iiiiii", unsupported),
    ("path_remove_directory", "iii", unsupported),
    ("path_rename", "iiiiii", unsupported),
    ("path_symlink", "iiiii", unsupported),
    ("path_unlink_file", "iii", unsupported),
    ("poll_oneoff", "iiii", time::poll_oneoff),
    ("proc_raise", "i", unsupported),
    ("random_get", "ii", process::random_get),
    ("sched_yield", "", nothing_to_do),
    ("sock_accept", "iii", unsupported),
    ("sock_recv", "iiiiii", unsupported),
    ("sock_send", "iiiii", unsupported),
    ("sock_shutdown", "ii", unsupported),
];

pub(super) fn define(linker: &mut Linker<Host>) -> Result<()> {
    for (name, parameters, handler) in FUNCTIONS {
        let parameters = parameters.chars().map(|letter| if letter == 'l' { ValType::I64 } else { ValType::I32 });
        let signature = FuncType::new(linker.engine(), parameters, [ValType::I32]);
        linker.func_new(MODULE, name, signature, move |mut caller, arguments, results| {
            results[0] = Val::I32(Call::run(&mut caller, arguments, handler)?);
            Ok(())
        })?;
    }
    linker.func_wrap(MODULE, "proc_exit", |mut caller: Caller<Host>, code: i32| -> Result<()> {
        super::charge(&mut caller, 0)?;
        Err(Exit(code).into())
    })?;
    Ok(())
}

/// When a program has read all of its message and reads again, its turn is over, and it waits for the next.
pub(super) fn define_waiting_read(linker: &mut Linker<Host>) -> Result<()> {
    linker.func_wrap_async(MODULE, "fd_read", |mut caller, arguments: (i32, i32, i32, i32)| {
        Box::new(async move {
            if arguments.0 == 0 && caller.data().message_read == caller.data().message.len() {
                crate::program::wait_for_message(&mut caller).await?;
            }
            Call::run(&mut caller, &<[i32; 4]>::from(arguments).map(Val::I32), streams::fd_read)
        })
    })?;
    Ok(())
}

fn nothing_to_do(_: &mut Call) -> Result<(), Stop> {
    Ok(())
}

fn unsupported(_: &mut Call) -> Result<(), Stop> {
    Err(Errno::NotImplemented.into())
}
