//! The worker's state: a pack, as far as it has arrived, and the visitor's profile.

mod cards;
mod club;
mod exporting;
mod importing;
mod indexed_engine;
mod lab;
mod library;
mod lists;
mod matched_profile;
mod shelves;
#[cfg(test)]
mod tests;
mod together;
mod tonight;

use matinee_engine::profile::Profile;

use crate::protocol::*;
pub use indexed_engine::IndexedEngine;
use matched_profile::MatchedProfile;

#[derive(Default)]
pub struct Session {
    pack: Option<IndexedEngine>,
    profile: Profile,
    /// The profile on this pack's films. Dropped whenever either changes.
    matched: Option<MatchedProfile>,
    /// Latest first.
    imports: Vec<PastImport>,
}

/// What most answers are made from.
#[derive(Clone, Copy)]
struct View<'a> {
    pack: &'a IndexedEngine,
    profile: &'a Profile,
    matched: &'a MatchedProfile,
    imports: &'a [PastImport],
}

impl Session {
    /// Answers a request from [`Ask::encode`].
    pub fn answer(&mut self, request: &[u8], attachment: &[u8]) -> Vec<u8> {
        let (kind, body) = kind_and_body(request);
        match kind {
            Kind::OpenPack => reply(body, |OpenPack {}| {
                let pack = IndexedEngine::open(attachment)?;
                self.matched = None;
                Ok(self.pack.insert(pack).parts())
            }),
            Kind::LoadPart => reply(body, |LoadPart { file }| {
                self.matched = None;
                self.pack.as_mut().expect("a pack is opened first").load(&file, attachment)
            }),
            Kind::WarmUp => reply(body, |WarmUp {}| self.view().warm_up()),
            Kind::PrepareImport => reply(body, |PrepareImport {}| _ = self.view().pack.matcher()),
            Kind::DescribePack => reply(body, |DescribePack {}| self.view().pack.describe()),

            Kind::OpenProfile => reply(body, |OpenProfile { documents }| {
                (self.profile, self.imports) = Default::default();
                self.merge(documents)
            }),
            Kind::ChangeProfile => reply(body, |ChangeProfile { document }| drop(self.merge(vec![document]))),
            Kind::MergeDocuments => reply(body, |MergeDocuments { documents }| {
                let mut apart = Self::default();
                apart.merge(documents).iter().all(Option::is_none).then(|| apart.profile.to_json())
            }),
            Kind::ExportProfile => reply(body, |ExportProfile {}| {
                if self.pack.is_none() {
                    return exporting::exported(&self.profile, None).to_json();
                }
                let view = self.view();
                exporting::exported(view.profile, Some(view)).to_json()
            }),
            Kind::GetLibrary => reply(body, |GetLibrary {}| self.view().library()),
            Kind::GetUnmatched => {
                reply(body, |GetUnmatched { list, ambiguous, count }| self.view().unmatched(&list, ambiguous, count))
            }
            Kind::ReadFile | Kind::ReadClub => unreachable!("files go to the reader"),
            Kind::Import => reply(body, |Import { file, time }| self.view().import(file, attachment, time)),
            Kind::MatchClub => reply(body, |MatchClub {}| self.view().pack.club_sheet(attachment)),

            Kind::GetList => reply(body, |GetList { list, count }| self.view().list(&list, count)),
            Kind::ExportList => reply(body, |ExportList { list, count }| self.view().export(&list, count)),
            Kind::GetRows => reply(body, |GetRows { filters, mood, listed }| self.view().rows(&filters, &mood, listed)),
            Kind::FindPeople => reply(body, |FindPeople { text }| self.view().pack.people(&text)),
            Kind::GetFilm => reply(body, |GetFilm { key }| self.view().details(&key)),
            Kind::PickFilm => reply(body, |PickFilm { list, skipped }| self.view().pick(&list, &skipped)),
            Kind::GetRound => reply(body, |GetRound { asked }| self.view().round(&asked)),
            Kind::GetTaste => reply(body, |GetTaste {}| self.view().taste_figures()),
            Kind::MakeShare => reply(body, |MakeShare { me }| self.view().share(&me).to_token()),
            Kind::GetGuests => reply(body, |GetGuests { me, tokens }| self.view().guests(&me, &tokens)),
            Kind::GetMembers => reply(body, |GetMembers { club }| self.view().members(&club).0),

            Kind::FindPart => reply(body, |FindPart { name }| self.view().locate_part(&name)),
            Kind::GetManifest => reply(body, |GetManifest {}| self.view().pack.manifest_file.clone().into()),
            Kind::GetCards => reply(body, |GetCards { films }| {
                let pack = self.view().pack;
                films.into_iter().map(|film| pack.card(film)).collect()
            }),
            Kind::GetTopTen => reply(body, |GetTopTen {}| self.view().top_ten()),
        }
    }

    /// Says for each document why it could not be read.
    fn merge(&mut self, documents: Vec<Document>) -> Vec<Option<String>> {
        let (mut profiles, mut faults) = (Vec::new(), Vec::new());
        for Document { key, text } in documents {
            let parsed = Profile::parse(text.as_bytes());
            faults.push(parsed.as_ref().err().map(ToString::to_string));
            let Ok(mut profile) = parsed else { continue };
            if let Some(record) = profile.import.take() {
                let place = self.imports.partition_point(|other| other.record.time > record.time);
                self.imports.insert(place, PastImport { key, record });
            }
            profiles.push(profile);
        }
        self.profile.merge(profiles);
        self.matched = None;
        faults
    }

    fn view(&mut self) -> View<'_> {
        let pack = self.pack.as_ref().expect("the app asks nothing about films before a pack is open");
        let matched = self.matched.get_or_insert_with(|| MatchedProfile::new(pack, &self.profile));
        View { pack, profile: &self.profile, matched, imports: &self.imports }
    }
}
