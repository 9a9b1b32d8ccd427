//! Every check, quickest first.

use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::browsers::{self, npm_tool};
use crate::site;
use crate::toolchain::{Toolchain, WASM};

/// Clippy also checks the workspace's crates that these depend on.
const BROWSER_PACKAGES: &[&str] =
    &["matinee-app", "matinee-lab", "matinee-lessons", "matinee-ui", "matinee-bench", "matinee-worker"];

#[derive(Clone, Copy, ValueEnum)]
pub enum Stage {
    /// A part of the others, for every change: rustfmt, native clippy and the unit tests
    Quick,
    /// rustfmt, clippy (native and WebAssembly), eslint and tsc
    Lint,
    /// Unit, property and command-line tests
    Rust,
    /// The built site in Chromium and Firefox
    Browser,
}

pub fn run(sh: &Shell, stages: &[Stage]) -> Result<()> {
    for stage in if stages.is_empty() { &[Stage::Lint, Stage::Rust, Stage::Browser] } else { stages } {
        match stage {
            Stage::Quick => quick(sh)?,
            Stage::Lint => lint(sh)?,
            Stage::Rust => test_rust(sh)?,
            Stage::Browser => test_browsers(sh)?,
        }
    }
    eprintln!("All checks passed");
    Ok(())
}

fn lint_native(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    let benchmarks = "matinee-bench/accuracy,matinee-bench/commands";
    Ok(cmd!(sh, "cargo clippy --locked --workspace --all-targets --features {benchmarks} -- -D warnings").run()?)
}

fn quick(sh: &Shell) -> Result<()> {
    lint_native(sh)?;
    Ok(cmd!(sh, "cargo test --locked --workspace --lib").run()?)
}

fn lint(sh: &Shell) -> Result<()> {
    lint_native(sh)?;
    let web = Toolchain::set_up(sh)?.sh;
    let packages = BROWSER_PACKAGES.iter().flat_map(|package| ["--package", package]);
    cmd!(web, "cargo clippy --locked --target {WASM} {packages...} --all-targets -- -D warnings").run()?;

    browsers::install_packages(sh)?;
    npm_tool(sh, "eslint")?
        .args(["--config", "tests/eslint.config.js", "--max-warnings=0", "public", "tests", "bench"])
        .run()?;
    for project in ["tests/tsconfig.json", "tests/tsconfig.worker.json", "bench/tsconfig.json"] {
        npm_tool(sh, "tsc")?.args(["--project", project]).run()?;
    }
    Ok(())
}

fn test_rust(sh: &Shell) -> Result<()> {
    let with_data = sh.var_os("MATINEE_DATA").map(|_| "--include-ignored");
    if with_data.is_none() {
        eprintln!("MATINEE_DATA is not set, so the tests on full data sets are skipped");
    }
    Ok(cmd!(sh, "cargo test --locked --workspace -- {with_data...}").run()?)
}

fn test_browsers(sh: &Shell) -> Result<()> {
    browsers::install_packages(sh)?;
    browsers::set_up(sh)?;
    site::build(sh, true)?;
    // The tests train small packs with the command, and compare its lists with the page's.
    if sh.var_os("MATINEE_BIN").is_none() {
        // The same build as the Rust tests', which includes the command; any other would compile it all again.
        cmd!(sh, "cargo test --locked --workspace --no-run --quiet").run()?;
        let beside_this_program = std::env::current_exe()?.with_file_name("matinee");
        sh.set_var("MATINEE_BIN", beside_this_program.with_extension(std::env::consts::EXE_EXTENSION));
    }
    Ok(npm_tool(sh, "playwright")?.args(["test", "--config", "tests"]).run()?)
}
