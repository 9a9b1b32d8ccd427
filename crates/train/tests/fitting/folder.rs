//! A pack on disk: replaced whole or not at all, and checked when read.

use std::fs;
use std::path::Path;

use matinee_engine::pack::{MANIFEST_FILE, PackError, Stage};
use matinee_engine::{Engine, ListOptions, Taste};
use matinee_train::pack::{open, write};

use crate::planted::{POOLED, PRIVATE, PUBLISHED};

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn written() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(&PUBLISHED.pack, folder.path()).unwrap();
    folder
}

fn edit_manifest(folder: &Path, edit: impl FnOnce(&mut serde_json::Value)) {
    let mut manifest = serde_json::from_slice(&fs::read(folder.join(MANIFEST_FILE)).unwrap()).unwrap();
    edit(&mut manifest);
    fs::write(folder.join(MANIFEST_FILE), manifest.to_string()).unwrap();
}

fn fault(folder: &Path) -> PackError {
    open(folder, |_| true).unwrap_err().downcast().unwrap()
}

#[test]
fn a_new_pack_removes_the_old_parts_and_nothing_else() {
    let folder = written();
    let strangers = ["notes.tmp", ".tmp", "panel-0123456789abcdef.bin"];
    strangers.iter().for_each(|name| fs::write(folder.path().join(name), "mine").unwrap());
    write(&PRIVATE.pack, folder.path()).unwrap();

    let mut expected: Vec<&str> =
        PRIVATE.pack.entries().map(|it| it.file.as_str()).chain(strangers).chain([MANIFEST_FILE]).collect();
    expected.sort_unstable();
    assert_eq!(names(folder.path()), expected);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_pack_whole() {
    let folder = written();
    let blocked_part = PRIVATE.pack.entries().find(|entry| entry.name == "ease").unwrap();
    fs::create_dir(folder.path().join(&blocked_part.file)).unwrap();
    assert!(write(&PRIVATE.pack, folder.path()).is_err());
    assert_eq!(open(folder.path(), |_| true).unwrap().manifest, PUBLISHED.pack.manifest().unwrap());
    fs::remove_dir(folder.path().join(&blocked_part.file)).unwrap();
    assert_eq!(names(folder.path()), names(written().path()));
}

#[test]
fn what_an_interrupted_run_left_is_removed() {
    let (folder, clean) = (written(), tempfile::tempdir().unwrap());
    let panel = PUBLISHED.pack.entries().find(|entry| entry.name == "panel").unwrap();
    fs::copy(folder.path().join(&panel.file), folder.path().join(".tmpA1b2C3")).unwrap();
    fs::write(folder.path().join(".matinee-lock"), "").unwrap();
    fs::remove_file(folder.path().join(MANIFEST_FILE)).unwrap();
    [&folder, &clean].iter().for_each(|it| write(&PRIVATE.pack, it.path()).unwrap());
    assert_eq!(names(folder.path()), names(clean.path()));
}

#[test]
fn runs_that_write_to_one_folder_take_turns() {
    let packs = [&PUBLISHED.pack, &PRIVATE.pack, &POOLED.pack];
    for _ in 0..20 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path();
        std::thread::scope(|scope| drop(packs.map(|pack| scope.spawn(move || write(pack, path).unwrap()))));
        assert_eq!(names(path).len(), open(path, |_| true).unwrap().manifest.parts.len() + 1);
    }
}

#[test]
fn another_programs_manifest_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(MANIFEST_FILE), r#"{"name": "My app"}"#).unwrap();
    assert!(write(&PRIVATE.pack, folder.path()).unwrap_err().to_string().contains("not a pack's manifest"));
    assert_eq!(names(folder.path()), [MANIFEST_FILE]);
}

#[test]
fn a_changed_byte_in_any_part_is_noticed() {
    for entry in PUBLISHED.pack.entries() {
        let folder = written();
        let mut bytes = fs::read(folder.path().join(&entry.file)).unwrap();
        bytes[12] ^= 1;
        fs::write(folder.path().join(&entry.file), bytes).unwrap();
        assert!(matches!(fault(folder.path()), PackError::Damaged(why) if why.contains(&entry.file)));
    }
}

#[test]
fn parts_that_name_films_beyond_the_catalogue_are_refused() {
    let folder = written();
    let manifest = PUBLISHED.pack.manifest().unwrap();
    for entry in manifest.parts.iter().filter(|entry| entry.stage == Stage::Models && entry.name != "refiner") {
        let without_catalogue = &mut Engine::new(manifest.clone());
        assert!(
            without_catalogue.load(entry, &fs::read(folder.path().join(&entry.file)).unwrap()).is_err(),
            "{}",
            entry.name
        );
    }
}

#[test]
fn a_rating_scale_that_is_upside_down_is_refused() {
    let folder = written();
    edit_manifest(folder.path(), |manifest| manifest["scale"]["min"] = 99.into());
    assert!(matches!(fault(folder.path()), PackError::Damaged(why) if why.contains("scale")));
}

#[test]
fn newer_packs_are_named_as_such_and_unknown_parts_are_ignored() {
    let folder = written();
    let list =
        |folder: &Path| open(folder, |_| true).unwrap().recommend(&Taste::of_favourites([3]), &ListOptions::default());
    let before = list(folder.path());
    edit_manifest(folder.path(), |manifest| {
        let part = r#"{"name": "trailers", "version": 9, "stage": "someday", "file": "trailers-0000000000000000.bin", "bytes": 1, "hash": "0"}"#;
        manifest["parts"].as_array_mut().unwrap().push(part.parse().unwrap());
    });
    fs::write(folder.path().join("trailers-0000000000000000.bin"), "?").unwrap();
    assert_eq!(list(folder.path()), before);

    edit_manifest(folder.path(), |manifest| manifest["parts"][0]["version"] = 99.into());
    assert!(matches!(fault(folder.path()), PackError::Newer(_)));
    edit_manifest(folder.path(), |manifest| *manifest = serde_json::json!({"format": 99}));
    assert!(matches!(fault(folder.path()), PackError::Newer(_)));
}

#[test]
fn a_manifest_cannot_point_outside_its_folder() {
    let folder = written();
    edit_manifest(folder.path(), |manifest| manifest["parts"][0]["file"] = "../films-0000000000000000.bin".into());
    assert!(matches!(fault(folder.path()), PackError::Damaged(_)));
}
