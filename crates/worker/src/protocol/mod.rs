//! What the app can ask, and the type of each answer. Both travel as postcard; a file travels beside its request.

mod answers;
mod ask;
mod lists;
mod words;

use matinee_engine::Film;
use matinee_engine::pack::PackError;

pub use answers::*;
pub use ask::*;
pub use lists::*;
pub use matinee_import::{ImportError, limits};
pub use words::*;

impl Kind {
    const fn program(self) -> &'static str {
        if matches!(self, Self::ReadFile | Self::ReadClub) { "matinee-reader" } else { "matinee-worker" }
    }
}

crate::requests! {
    /// With the manifest attached. Answers with the parts to load, in order.
    OpenPack {} -> Result<Vec<PartFile>, PackError>;
    /// With the part attached.
    LoadPart { file: String } -> Result<(), PackError>;
    DescribePack {} -> PackInfo;
    /// Builds the indexes that the first search and the first list would otherwise wait for, and has the browser
    /// compile their code.
    WarmUp {} -> ();
    /// Builds the index of titles that an import needs, while the visitor chooses a file.
    PrepareImport {} -> ();

    /// Replaces the profile by the merge of these. Says for each why it cannot be read.
    OpenProfile { documents: Vec<Document> } -> Vec<Option<String>>;
    /// Merges one more in.
    ChangeProfile { document: Document } -> ();
    /// One document in place of these, if all can be read. The profile does not change.
    MergeDocuments { documents: Vec<Document> } -> Option<String>;
    /// Works without a pack.
    ExportProfile {} -> String;
    GetLibrary {} -> Library;
    /// The entries that belong on one of the visitor's own lists, but have no film in this catalogue.
    GetUnmatched { list: List, ambiguous: bool, count: usize } -> UnmatchedList;
    /// With the file attached. Answers with its rows, packed for [`Import`].
    ReadFile { name: String, person: Option<String> } -> Result<serde_bytes::ByteBuf, Refusal>;
    /// With the rows attached. Nothing changes until the app saves the report's document.
    Import { file: String, time: u64 } -> ImportReport;
    /// With a club's sheet attached. Answers with its rows, packed for [`MatchClub`], or with none if it is one person's.
    ReadClub { name: String } -> Result<Option<serde_bytes::ByteBuf>, String>;
    /// With the rows attached. Answers with a line on how they were read, and a share token on a line for each member.
    MatchClub {} -> Option<String>;

    GetList { list: List, count: usize } -> Films;
    /// As CSV that Letterboxd imports.
    ExportList { list: List, count: usize } -> String;
    /// The rows under the personal list, without its first `listed` films.
    GetRows { filters: Filters, mood: Vec<String>, listed: usize } -> Vec<Row>;
    FindPeople { text: String } -> Vec<String>;
    GetFilm { key: String } -> Result<Details, NoFilm>;
    /// The first film of a list whose identity is not among the `skipped`.
    PickFilm { list: List, skipped: Vec<String> } -> Option<Details>;
    /// The identities of the short start's next films.
    GetRound { asked: Vec<String> } -> Vec<String>;
    GetTaste {} -> TasteFigures;
    MakeShare { me: Sender } -> String;
    /// The visitor, if they have marked anything, and the people behind these share tokens.
    GetGuests { me: Sender, tokens: Vec<String> } -> Vec<Guest>;
    /// No two of their names are the same.
    GetMembers { club: Club } -> Vec<String>;

    FindPart { name: String } -> Option<PartLocation>;
    /// As it was opened, so that the Lab's worker can open the same pack.
    GetManifest {} -> serde_bytes::ByteBuf;
    GetCards { films: Vec<Film> } -> Vec<Card>;
    /// The first films of "For you".
    GetTopTen {} -> Vec<Film>;
}
