use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::{Compiler, Project, names_in, sdk, tool};
use crate::input;

/// One flag a line. Editors that use clangd read it too.
pub(super) const FLAGS_FILE: &str = "compile_flags.txt";

const ADVICE: &str = "install clang and lld (on Debian or Ubuntu: apt install clang lld wasi-libc \
    libclang-rt-dev-wasm32), or unpack https://github.com/WebAssembly/wasi-sdk and set WASI_SDK_PATH to its folder";

/// The first with which this machine can link is used. Older releases of clang know WASI only by the second name.
const TARGETS: [&[&str]; 3] = [&["--target=wasm32-wasip1"], &["--target=wasm32-wasi"], FREESTANDING];
const FREESTANDING: &[&str] = &["--target=wasm32", "-ffreestanding", "-nostdlib", "-Wl,--no-entry"];

const FLAGS: [&str; 5] = ["-O2", "-g", "-mbulk-memory", "-fno-exceptions", "-Qunused-arguments"];
/// With the stack first, overflowing it traps instead of overwriting the globals.
const STACK: &str = "-Wl,--stack-first,-z,stack-size=1048576";

pub(super) struct Clang<'a> {
    project: &'a Project,
    program: PathBuf,
    target: &'static [&'static str],
    sources: Vec<String>,
}

/// Those at the top and in `src`, by their paths from the top.
pub(super) fn sources(folder: &Path) -> Vec<String> {
    let in_src = names_in(&folder.join("src")).into_iter().map(|name| format!("src/{name}"));
    names_in(folder).into_iter().chain(in_src).filter(|name| name.ends_with(".c") || is_cpp(name)).collect()
}

fn is_cpp(name: &str) -> bool {
    [".cpp", ".cc", ".cxx"].iter().any(|extension| name.ends_with(extension))
}

/// Clang would take several flags on one line for a single one, and often only warn of that.
fn flags_in(path: &Path) -> Result<Vec<String>> {
    let text = if path.is_file() { input::text(path)? } else { String::new() };
    let is_crowded = |line: &str| line.split_whitespace().skip(1).any(|word| word.len() > 1 && word.starts_with('-'));
    if let Some(index) = text.lines().position(is_crowded) {
        bail!("{}, line {}: this is more than one flag; give each a line of its own", path.display(), index + 1);
    }
    Ok(text.lines().map(str::trim).filter(|flag| !flag.is_empty()).map(String::from).collect())
}

impl<'a> Clang<'a> {
    pub(super) fn find(project: &'a Project) -> Result<Self> {
        let sources = sources(&project.folder);
        if sources.is_empty() {
            bail!("{} has no .c or .cpp file; put one at its top or in src", project.folder.display());
        }
        let name = if sources.iter().any(|name| is_cpp(name)) { "clang++" } else { "clang" };
        let wasi_sdk = std::env::var_os("WASI_SDK_PATH").filter(|folder| !folder.is_empty());
        let program =
            wasi_sdk.map_or(Ok(name.into()), |sdk| std::path::absolute(Path::new(&sdk).join("bin").join(name)))?;

        let scratch = TempDir::new()?;
        fs::write(scratch.path().join("probe.c"), "int main(void) { return 0; }\n")?;
        for target in TARGETS {
            let mut probe = tool::command(&program, scratch.path());
            probe
                .args(target)
                .args(["-x", "c", "probe.c", "-o", "probe.wasm"])
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            if tool::run(&mut probe, ADVICE)?.0 {
                return Ok(Self { project, program, target, sources });
            }
        }
        bail!("your {name} cannot build WebAssembly; {ADVICE}")
    }

    fn command(&self) -> Result<Command> {
        let mut clang = tool::command(&self.program, &self.project.folder);
        clang.args(self.target).args(FLAGS).arg(STACK).arg(format!("-I{}", sdk::FOLDER));
        clang.args(flags_in(&self.project.folder.join(FLAGS_FILE))?);
        for source in &self.sources {
            clang.args(["-x", if is_cpp(source) { "c++" } else { "c" }]).arg(format!("./{source}"));
        }
        Ok(clang)
    }

    /// It takes in every header, wherever that lies. A mistake in it is for the real build to report.
    fn preprocessed(&self) -> Result<Option<String>> {
        Ok(tool::ask(self.command()?.arg("-E")))
    }
}

impl Compiler for Clang<'_> {
    fn inputs(&self) -> Result<Option<String>> {
        let command = self.command()?;
        Ok(self.preprocessed()?.map(|source| format!("{command:?}\n{source}")))
    }

    fn compile(&self) -> Result<Vec<u8>> {
        let (scratch, has_library) = (TempDir::new()?, self.target != FREESTANDING);
        let module = std::path::absolute(scratch.path().join("bot.wasm"))?;
        let is_sdk_bot = self.preprocessed()?.is_none_or(|source| source.contains("export_name("));
        let mut clang = self.command()?;
        clang.args((has_library && is_sdk_bot).then_some("-mexec-model=reactor")).arg("-o").arg(&module);
        match tool::run(&mut clang, ADVICE)?.0 {
            true => fs::read(module).context("clang wrote no module; take any -c, -o or -E out of its flags"),
            false if has_library => Err(self.project.did_not_build()),
            false => bail!("{}, and if it needs the standard library, {ADVICE}", self.project.did_not_build()),
        }
    }
}
