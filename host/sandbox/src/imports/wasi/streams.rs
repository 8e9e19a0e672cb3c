//! Reading, writing and seeking.

use super::call::Memory;
use super::{Call, Errno, Stop};

/// A list of buffers, as pointers and lengths.
fn buffers(memory: &mut Memory, list: u32, count: u32) -> Result<impl Iterator<Item = (u32, usize)> + use<>, Stop> {
    Ok(memory.records(list, count)?.into_iter().map(|[pair]| (pair as u32, (pair >> 32) as usize)))
}

/// Fills the buffers from `content`, from `position` on, and reports and returns how many bytes that was.
fn scatter(memory: &mut Memory, content: &[u8], position: u64, [list, count, read]: [u32; 3]) -> Result<usize, Stop> {
    let content = &content[position.min(content.len() as u64) as usize..];
    let mut done = 0;
    for (ptr, len) in buffers(memory, list, count)? {
        let piece = &content[done..][..len.min(content.len() - done)];
        memory.put(ptr, piece)?;
        done += piece.len();
    }
    memory.put_size(read, done)?;
    Ok(done)
}

pub(super) fn fd_read(call: &mut Call) -> Result<(), Stop> {
    let [descriptor, target @ ..] = call.arguments::<4>();
    let Call { host, memory, .. } = call;
    if descriptor == 0 {
        // A bot that is called as a function has nothing on its stdin.
        let input = if host.mailbox.is_some() { &host.message[..] } else { &[] };
        host.message_read += scatter(memory, input, host.message_read as u64, target)?;
    } else {
        let (content, position) = host.descriptors.file(descriptor)?;
        *position += scatter(memory, content, *position, target)? as u64;
    }
    Ok(())
}

pub(super) fn fd_pread(call: &mut Call) -> Result<(), Stop> {
    let ([descriptor, list, count, _, read], position) = (call.arguments(), call.wide(3));
    let (content, _) = call.host.descriptors.file(descriptor)?;
    scatter(&mut call.memory, content, position, [list, count, read]).map(drop)
}

pub(super) fn fd_write(call: &mut Call) -> Result<(), Stop> {
    /// A line may allocate, and a flood of empty ones would otherwise be cheap.
    const LINE_FUEL: usize = 30;

    let [descriptor @ (1 | 2), list, count, written] = call.arguments() else {
        return Err(Errno::BadDescriptor.into());
    };
    let mut done = 0;
    for (ptr, len) in buffers(&mut call.memory, list, count)? {
        let bytes = call.memory.span(ptr, len)?;
        if descriptor == 1 && call.host.mailbox.is_some() {
            let lines = bytes.iter().filter(|&&byte| byte == b'\n').count();
            call.host.outbox.write_lines(bytes);
            call.memory.pay(LINE_FUEL * lines)?;
        } else {
            call.host.outbox.print(bytes);
        }
        done += len;
    }
    call.memory.put_size(written, done)
}

pub(super) fn fd_seek(call: &mut Call) -> Result<(), Stop> {
    let ([descriptor, _, from, reached], offset) = (call.arguments(), call.wide(1) as i64);
    let (content, position) = call.host.descriptors.file(descriptor)?;
    let origin = *[0, *position, content.len() as u64].get(from as usize).ok_or(Errno::Invalid)?;
    *position = origin.checked_add_signed(offset).filter(|&to| to <= i64::MAX as u64).ok_or(Errno::Invalid)?;
    call.memory.put_words(reached, &[*position])
}

pub(super) fn fd_tell(call: &mut Call) -> Result<(), Stop> {
    let [descriptor, reached] = call.arguments();
    let (_, position) = call.host.descriptors.file(descriptor)?;
    call.memory.put_words(reached, &[*position])
}
