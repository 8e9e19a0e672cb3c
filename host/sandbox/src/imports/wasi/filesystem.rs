//! Opening, listing and describing the bot's own files. They are one preopened folder, `/`.

use xxhash_rust::xxh64::xxh64;

use super::{Call, Errno, Stop};
use crate::files::{Files, Node};
use crate::limits;

/// The descriptor after stdin, stdout and stderr.
const ROOT: u32 = 3;
const LONGEST_PATH: u32 = 4096;
/// For each name in a path or a listing.
const NAME_FUEL: usize = 100;

const TERMINAL: u64 = 2;
const FOLDER: u64 = 3;
const FILE: u64 = 4;
const RIGHT_TO_WRITE: u64 = 1 << 6;

/// What is open, from `ROOT` on.
#[derive(Default)]
pub(in crate::imports) struct Descriptors(Vec<Option<Open>>);

#[derive(Clone)]
struct Open {
    node: Node,
    /// A hash of the path. Programs compare these to tell whether two paths name one file.
    inode: u64,
    position: u64,
}

impl Open {
    fn child(&self, name: &str, node: &Node) -> Self {
        Self { node: node.clone(), inode: xxh64(name.as_bytes(), self.inode), position: 0 }
    }

    fn folder(&self) -> Result<&Files, Errno> {
        match &self.node {
            Node::Folder(folder) => Ok(folder),
            Node::File(_) => Err(Errno::NotFolder),
        }
    }

    fn kind_and_size(&self) -> (u64, u64) {
        match &self.node {
            Node::Folder(_) => (FOLDER, 0),
            Node::File(content) => (FILE, content.len() as u64),
        }
    }

    fn status(&self) -> [u64; 8] {
        let (kind, size) = self.kind_and_size();
        [0, self.inode, kind, 1, size, 0, 0, 0]
    }
}

impl Descriptors {
    pub(in crate::imports) fn new(files: Option<&Files>) -> Self {
        let root = |files: &Files| Some(Open { node: Node::Folder(files.clone()), inode: 1, position: 0 });
        Self(files.map(root).into_iter().collect())
    }

    fn slot(&mut self, descriptor: u32) -> Result<&mut Option<Open>, Errno> {
        self.0.get_mut(descriptor.wrapping_sub(ROOT) as usize).ok_or(Errno::BadDescriptor)
    }

    fn get(&mut self, descriptor: u32) -> Result<&mut Open, Errno> {
        self.slot(descriptor)?.as_mut().ok_or(Errno::BadDescriptor)
    }

    /// An open file's content, and the position in it.
    pub(super) fn file(&mut self, descriptor: u32) -> Result<(&[u8], &mut u64), Errno> {
        if descriptor < ROOT {
            return Err(Errno::CannotSeek);
        }
        match self.get(descriptor)? {
            Open { node: Node::File(content), position, .. } => Ok((content, position)),
            _ => Err(Errno::IsFolder),
        }
    }
}

/// Follows the path that a `path_*` function names in its first four arguments.
fn find(call: &mut Call) -> Result<Open, Stop> {
    let [descriptor, _, ptr, len] = call.arguments();
    if len > LONGEST_PATH {
        return Err(Errno::NameTooLong.into());
    }
    let path = String::from_utf8_lossy(call.memory.span(ptr, len as usize)?).into_owned();
    let mut here = call.host.descriptors.get(descriptor)?.clone();
    let mut parents = Vec::new();
    for name in path.split('/') {
        call.memory.pay(NAME_FUEL)?;
        let folder = here.folder()?;
        match name {
            "" | "." => {}
            ".." => here = parents.pop().ok_or(Errno::NotFound)?,
            _ => {
                let child = here.child(name, folder.get(name).ok_or(Errno::NotFound)?);
                parents.push(std::mem::replace(&mut here, child));
            }
        }
    }
    Ok(here)
}

pub(super) fn path_open(call: &mut Call) -> Result<(), Stop> {
    const MUST_BE_FOLDER: u32 = 2;

    let ([.., how, _, _, _, opened], rights) = (call.arguments::<9>(), call.wide(5));
    // The other flags create or truncate.
    if how & !MUST_BE_FOLDER != 0 || rights & RIGHT_TO_WRITE != 0 {
        return Err(Errno::ReadOnly.into());
    }
    let found = find(call)?;
    if how == MUST_BE_FOLDER {
        found.folder()?;
    }
    let open = &mut call.host.descriptors.0;
    let index = open.iter().position(Option::is_none).unwrap_or(open.len());
    if index > limits::OPEN_FILES {
        return Err(Errno::TooManyOpen.into());
    }
    call.memory.put_size(opened, ROOT as usize + index)?;
    open.resize(open.len().max(index + 1), None);
    open[index] = Some(found);
    Ok(())
}

pub(super) fn fd_close(call: &mut Call) -> Result<(), Stop> {
    if let [descriptor @ ROOT..=u32::MAX] = call.arguments() {
        call.host.descriptors.slot(descriptor)?.take().ok_or(Errno::BadDescriptor)?;
    }
    Ok(())
}

pub(super) fn path_filestat_get(call: &mut Call) -> Result<(), Stop> {
    let [.., status] = call.arguments::<5>();
    let found = find(call)?;
    call.memory.put_words(status, &found.status())
}

pub(super) fn fd_filestat_get(call: &mut Call) -> Result<(), Stop> {
    match call.arguments() {
        [0..ROOT, status] => call.memory.put_words(status, &[0, 0, TERMINAL, 1, 0, 0, 0, 0]),
        [descriptor, status] => call.memory.put_words(status, &call.host.descriptors.get(descriptor)?.status()),
    }
}

/// The standard streams pass for a terminal, so that C's stdio flushes each line by itself.
pub(super) fn fd_fdstat_get(call: &mut Call) -> Result<(), Stop> {
    const ALL_RIGHTS: u64 = (1 << 30) - 1;
    const RIGHTS_TO_SEEK: u64 = 1 << 2 | 1 << 5;

    let [descriptor, status] = call.arguments();
    let (kind, rights) = match descriptor {
        ..ROOT => (TERMINAL, ALL_RIGHTS & !RIGHTS_TO_SEEK),
        _ => (call.host.descriptors.get(descriptor)?.kind_and_size().0, ALL_RIGHTS & !RIGHT_TO_WRITE),
    };
    call.memory.put_words(status, &[kind, rights, ALL_RIGHTS])
}

/// Go and wasi-libc stop looking for folders at the first `BadDescriptor`, and give up on any other error.
pub(super) fn fd_prestat_get(call: &mut Call) -> Result<(), Stop> {
    let [ROOT, status] = call.arguments() else { return Err(Errno::BadDescriptor.into()) };
    call.host.descriptors.get(ROOT)?;
    call.memory.put_words(status, &[("/".len() as u64) << 32])
}

pub(super) fn fd_prestat_dir_name(call: &mut Call) -> Result<(), Stop> {
    let [ROOT, name, 1..=u32::MAX] = call.arguments() else { return Err(Errno::BadDescriptor.into()) };
    call.memory.put(name, b"/")
}

pub(super) fn fd_readdir(call: &mut Call) -> Result<(), Stop> {
    let ([descriptor, buffer, room, _, used], skipped) = (call.arguments(), call.wide(3));
    let open = call.host.descriptors.get(descriptor)?;
    let entries = open.folder()?.entries();
    let skipped = skipped.min(entries.len() as u64);
    call.memory.pay(4 * skipped as usize)?;

    let mut listing = Vec::new();
    for ((name, node), next) in entries.skip(skipped as usize).zip(skipped + 1..) {
        if listing.len() >= room as usize {
            break;
        }
        call.memory.pay(NAME_FUEL)?;
        let entry = open.child(name, node);
        listing.extend(
            [next, entry.inode, entry.kind_and_size().0 << 32 | name.len() as u64].map(u64::to_le_bytes).as_flattened(),
        );
        listing.extend(name.as_bytes());
    }
    listing.truncate(room as usize);
    call.memory.put(buffer, &listing)?;
    call.memory.put_size(used, listing.len())
}
