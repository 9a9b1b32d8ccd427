//! A pack on disk. New parts go in beside the old, and one rename of the manifest switches over, so a failed or
//! interrupted run leaves the previous pack whole.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use matinee_engine::Engine;
use matinee_engine::pack::{MANIFEST_FILE, Manifest, PartEntry, is_part, is_part_file};
use serde_json::Value;

use super::lock::FolderLock;
use super::wall::manifest_with_wall;
use super::{Pack, is_replaced};

/// A file that is being written is named by this prefix and so many letters and digits.
const UNFINISHED_PREFIX: &str = ".tmp";
const UNFINISHED_LETTERS: usize = 6;

/// Refuses a folder whose `manifest.json` belongs to something else, before any time is spent on training.
pub fn check_destination(folder: &Path) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        bail!("{} is a file, but a pack is a folder", folder.display());
    }
    parts_in_use(folder).map(drop)
}

/// The parts that the folder's manifest lists, whatever its format; none if there is no manifest.
fn parts_in_use(folder: &Path) -> Result<Vec<Value>> {
    let path = folder.join(MANIFEST_FILE);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let manifest: Value = serde_json::from_slice(&read(&path)?).unwrap_or_default();
    match manifest["parts"].as_array() {
        Some(parts) if manifest["format"].is_u64() => Ok(parts.clone()),
        _ => bail!("{} is not a pack's manifest; move it away or choose another folder", path.display()),
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn replace(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    // Unlike a temporary file's own default, this leaves the permissions to the umask, so that a web server can read it.
    let mut file = tempfile::Builder::new()
        .prefix(UNFINISHED_PREFIX)
        .rand_bytes(UNFINISHED_LETTERS)
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(folder.join(name))?;
    Ok(())
}

/// Waits for any other run that is writing to the same folder.
pub fn write(pack: &Pack, folder: &Path) -> Result<()> {
    check_destination(folder)?;
    let manifest = manifest_with_wall(pack)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let _lock = FolderLock::wait_for(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    let parts = pack.parts.iter().map(|(entry, bytes)| (entry.file.as_str(), &bytes[..]));
    let written = parts.chain([(MANIFEST_FILE, manifest.as_bytes())]).try_for_each(|(name, bytes)| {
        replace(folder, name, bytes).with_context(|| format!("cannot write {}", folder.join(name).display()))
    });
    // After a failure too, when it is this run's parts that are left over.
    written.and(remove_leftovers(folder))
}

fn is_unfinished(name: &str) -> bool {
    name.strip_prefix(UNFINISHED_PREFIX)
        .is_some_and(|rest| rest.len() == UNFINISHED_LETTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// What earlier packs and interrupted runs left behind may hold ratings that the current pack withholds.
/// Only a file that is named by its own hash can be a part.
fn remove_leftovers(folder: &Path) -> Result<()> {
    let current = parts_in_use(folder)?;
    for file in fs::read_dir(folder)? {
        let path = file?.path();
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let is_unused = is_part_file(name) && current.iter().all(|part| part["file"] != name);
        if path.is_file() && (is_unfinished(name) || (is_unused && is_part(name, &read(&path)?))) {
            fs::remove_file(&path).with_context(|| format!("cannot remove the leftover {}", path.display()))?;
        }
    }
    Ok(())
}

/// Loads the parts that are `wanted`, but for those of a preview that later ones replace.
pub fn open(folder: &Path, wanted: impl Fn(&PartEntry) -> bool) -> Result<Engine> {
    let load = || -> Result<Engine> {
        let manifest = Manifest::parse(&read(&folder.join(MANIFEST_FILE))?)?;
        let mut engine = Engine::new(manifest.clone());
        for entry in manifest.parts.iter().filter(|entry| wanted(entry) && !is_replaced(entry)) {
            engine.load(entry, &read(&folder.join(&entry.file))?)?;
        }
        Ok(engine)
    };
    load().with_context(|| format!("cannot open the pack in {}", folder.display()))
}
