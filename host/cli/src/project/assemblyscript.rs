use std::fs;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::{Compiler, Project, sdk, tool};
use crate::output;

const ADVICE: &str = "install Node.js 20 or later from https://nodejs.org";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const COMPILER: &str = "node_modules/assemblyscript/bin/asc.js";

pub(super) struct Asc<'a>(pub(super) &'a Project);

impl Compiler for Asc<'_> {
    fn inputs(&self) -> Result<Option<String>> {
        let mut inputs = sdk::stamp(self.0.language);
        for path in self.0.sources()? {
            let content = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let name = path.strip_prefix(&self.0.folder)?.display();
            inputs += &format!("\n{name} {}", fuelpit_sandbox::hash_of(&content));
        }
        Ok(Some(inputs))
    }

    fn compile(&self) -> Result<Vec<u8>> {
        let Self(project) = self;
        self.install()?;
        let scratch = TempDir::new()?;
        let module = std::path::absolute(scratch.path().join("bot.wasm"))?;
        if !tool::run(tool::command("node", &project.folder).args([COMPILER, "--outFile"]).arg(&module), ADVICE)?.0 {
            return Err(project.did_not_build());
        }
        fs::read(module).context("asc wrote no module; list the bot's file under \"entries\" in asconfig.json")
    }
}

impl Asc<'_> {
    fn install(&self) -> Result<()> {
        let folder = &self.0.folder;
        if folder.join(COMPILER).exists() {
            return Ok(());
        }
        let mut npm = tool::command(NPM, folder);
        // Without a prefix, npm would install into any workspace that lies around the project.
        npm.args(["install", "--prefix", ".", "--include=dev", "--prefer-offline", "--no-audit", "--no-fund"]);
        if tool::ask(tool::command("node", folder).arg("--version")).is_some() {
            output::tell(format_args!("installing the AssemblyScript compiler in {}", folder.display()));
        }
        if !tool::run(&mut npm, ADVICE)?.0 || !folder.join(COMPILER).exists() {
            bail!(
                "npm did not install the compiler; run `npm install --save-dev assemblyscript` in {}",
                folder.display()
            );
        }
        Ok(())
    }
}
