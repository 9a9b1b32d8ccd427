//! The benchmarks. Peers come from their registries into ignored folders; nothing else needs them.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::browsers;
use crate::toolchain::Toolchain;

const STARTER: &str = "public/model";

#[derive(clap::Subcommand)]
pub enum Part {
    /// The engine's hot paths in Chromium, beside plain JavaScript and the libraries (the default)
    Engine {
        #[arg(default_value = STARTER)]
        packs: Vec<PathBuf>,
    },
    /// Every interaction with the built site on a slowed CPU, the tab's memory, and Lighthouse
    Page {
        #[arg(default_value = STARTER)]
        packs: Vec<PathBuf>,
        /// Another build of the site, to time in turns with this one
        #[arg(long, value_name = "DIST")]
        against: Option<PathBuf>,
    },
    /// SGD beside LIBMF, and all of `matinee train` beside myFM
    Training {
        /// The folder of MovieLens 1M
        data: PathBuf,
    },
    /// Lists and predicted stars beside implicit, EASE, user-user and myFM, on the splits of `matinee evaluate`
    Accuracy {
        /// A data set, as `matinee train` takes it
        data: PathBuf,
    },
    /// Each command that reads a pack, start-up included, on usual and on large inputs
    Commands {
        #[arg(default_value = STARTER)]
        packs: Vec<PathBuf>,
    },
}

pub fn run(sh: &Shell, part: Option<Part>) -> Result<()> {
    // The shell works in the project's root, and the caller's paths may not.
    let located = |paths: Vec<PathBuf>| -> Vec<PathBuf> {
        paths
            .into_iter()
            .map(|path| path.canonicalize().ok().filter(|_| path != Path::new(STARTER)).unwrap_or(path))
            .collect()
    };
    match part.unwrap_or(Part::Engine { packs: vec![STARTER.into()] }) {
        Part::Engine { packs } => engine(sh, &located(packs)),
        Part::Page { packs, against } => {
            against.map(std::path::absolute).transpose()?.inspect(|site| sh.set_var("MATINEE_AGAINST", site));
            page(sh, &located(packs))
        }
        Part::Training { data } => training(sh, &std::path::absolute(data)?),
        Part::Accuracy { data } => accuracy(sh, &std::path::absolute(data)?),
        Part::Commands { packs } => commands(sh, &located(packs)),
    }
}

fn python(sh: &Shell) -> Result<PathBuf> {
    let home = sh.current_dir().join(".tools/python");
    let python = home.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        eprintln!("Installing implicit and myFM into .tools/");
        cmd!(sh, "python3 -m venv {home}").run().context("The benchmarks need Python 3.11 or later")?;
    }
    cmd!(sh, "{python} -m pip install --quiet --requirement bench/requirements.txt").quiet().run()?;
    Ok(python)
}

fn release_binary(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --locked --release --package matinee").run()?;
    Ok(sh.current_dir().join("target/release/matinee").with_extension(std::env::consts::EXE_EXTENSION))
}

fn engine(sh: &Shell, packs: &[PathBuf]) -> Result<()> {
    let python = python(sh)?;
    browsers::install_packages_in(sh, "bench")?;
    browsers::set_up(sh)?;
    Toolchain::set_up(sh)?.trunk(&["build", "--config", "bench/Trunk.toml"])?;
    let esbuild = which::which_in("esbuild", Some("bench/node_modules/.bin"), sh.current_dir())?;
    // The paths in tsconfig.json are for the type checker alone.
    let bundle = ["--bundle", "--format=esm", "--log-level=warning", "--tsconfig-raw={}"];
    cmd!(
        sh,
        "{esbuild} bench/page/main.ts {bundle...} --external:./engine-bench.js --outfile=target/bench/site/page.js"
    )
    .run()?;
    // Beside the packages, where Node finds them.
    let runner = "bench/node_modules/run.mjs";
    cmd!(sh, "{esbuild} bench/run.ts {bundle...} --platform=node --packages=external --outfile={runner}").run()?;
    Ok(cmd!(sh, "node {runner} {python} {packs...}").run()?)
}

fn page(sh: &Shell, packs: &[PathBuf]) -> Result<()> {
    browsers::install_packages(sh)?;
    browsers::set_up(sh)?;
    crate::site::build(sh, false)?;
    if sh.var_os("MATINEE_BIN").is_none() {
        sh.set_var("MATINEE_BIN", release_binary(sh)?);
    }
    for pack in packs {
        let timings = browsers::npm_tool(sh, "playwright")?.args(["test", "--config", "tests/speed"]);
        timings.env("MATINEE_PACK", sh.current_dir().join(pack)).run()?;
    }
    Ok(())
}

fn time(command: &xshell::Cmd) -> Result<Duration> {
    let start = Instant::now();
    command.run()?;
    Ok(start.elapsed())
}

fn training(sh: &Shell, data: &Path) -> Result<()> {
    let (python, matinee) = (python(sh)?, release_binary(sh)?);
    let flags = cfg!(target_arch = "x86_64").then_some(("CXXFLAGS", "-DUSEAVX -mavx -O3"));
    cmd!(sh, "cargo run --locked --release --package matinee-bench --features libmf --bin sgd-race -- {data}")
        .envs(flags)
        .run()?;

    let ratings = ["ratings.dat", "ratings.csv"].map(|name| data.join(name)).into_iter().find(|path| path.exists());
    let (ratings, scratch) = (ratings.context("the folder has no ratings.dat or ratings.csv")?, sh.create_temp_dir()?);
    let pack = scratch.path();
    let ours = time(&cmd!(sh, "{matinee} train {data} --out {pack} --publish-ratings").ignore_stderr())?.as_secs_f64();
    let theirs: f64 = cmd!(sh, "{python} bench/native_peers.py myfm {ratings}").ignore_stderr().read()?.parse()?;
    println!("matinee train: {ours:.1} s; myFM's fit: {theirs:.1} s; Matinee is {:.1}x as fast", theirs / ours);
    Ok(())
}

fn accuracy(sh: &Shell, data: &Path) -> Result<()> {
    let python = python(sh)?;
    let race = ["--package", "matinee-bench", "--features", "accuracy", "--bin", "accuracy-race"];
    Ok(cmd!(sh, "cargo run --locked --release {race...} -- {python} {data}").run()?)
}

fn commands(sh: &Shell, packs: &[PathBuf]) -> Result<()> {
    let matinee = release_binary(sh)?;
    let timer = ["--package", "matinee-bench", "--features", "commands", "--bin", "command-times"];
    Ok(cmd!(sh, "cargo run --locked {timer...} -- {matinee} {packs...}").run()?)
}
