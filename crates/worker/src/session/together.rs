//! The visitor's share, the people behind a set of shares, and one list for them all.

use matinee_engine::Scored;
use matinee_engine::Taste;
use matinee_engine::profile::{Mark, Share};

use super::View;
use crate::protocol::{Figure, Films, Filters, Guest, MOST_GUESTS, Sender};

struct Member {
    share: Share,
    taste: Taste,
    guest: Guest,
}

#[derive(Default)]
struct Party {
    /// Each person once: the visitor as they are now, and the others by the share that was added last.
    members: Vec<Member>,
    /// Shares that a member made in another browser. They keep films off the list, and have no say in it.
    others: Vec<Taste>,
    unreadable: Vec<Guest>,
}

impl View<'_> {
    pub fn share(self, me: &Sender) -> Share {
        // A row that the visitor has yet to settle is one of its candidates, so none of those may be suggested.
        let mut marks = self.matched.marks.clone();
        for (_, candidates) in self.unmatched_entries().filter(|(entry, _)| entry.mark.get().is_watched()) {
            candidates.iter().for_each(|&film| marks.set(film, Mark { seen: true, ..marks.get(film) }));
        }
        Share::new(me.id, &me.name, &self.pack.engine.catalogue, &marks, self.profile.genres())
    }

    /// The visitor takes part through a share too, so that every member is shown the same list.
    fn party(self, me: &Sender, tokens: &[String]) -> Party {
        let member = |share: Share, tokens: Vec<String>| {
            let (taste, is_me) = (self.pack.shared_taste(&share), tokens.is_empty());
            let name = Some(share.name()).filter(|name| !name.is_empty()).unwrap_or_else(|| "A friend".to_owned());
            let (rated, is_partial) = (taste.rated().len(), share.is_partial());
            Member { share, taste, guest: Guest { tokens, name, rated, is_me, is_partial, fault: None } }
        };
        let mut party = Party::default();
        party.members.extend(Some(member(self.share(me), Vec::new())).filter(|me| me.taste != Taste::default()));
        for token in tokens.iter().take(MOST_GUESTS) {
            let tokens = vec![token.clone()];
            match Share::parse(token) {
                Ok(share) => party.add(member(share, tokens)),
                Err(why) => party.unreadable.push(Guest { tokens, fault: Some(why.to_string()), ..Guest::default() }),
            }
        }
        party
    }

    pub fn guests(self, me: &Sender, tokens: &[String]) -> Vec<Guest> {
        let Party { members, unreadable, .. } = self.party(me, tokens);
        members.into_iter().map(|member| member.guest).chain(unreadable).collect()
    }

    /// The name and the taste of the visitor, if they have one, and of each person behind these shares.
    pub fn friends(self, me: &Sender, tokens: &[String]) -> (Vec<String>, Vec<Taste>) {
        let Party { members, others, .. } = self.party(me, tokens);
        let films = self.pack.engine.catalogue.films();
        let seen_elsewhere = || films.clone().filter(|&film| others.iter().any(|it| !it.is_open(film)));
        let (mut names, mut tastes) = (Vec::new(), Vec::new());
        for Member { taste, guest, .. } in members {
            names.push(if guest.is_me { "You".to_owned() } else { guest.name });
            tastes.push(taste.hiding(seen_elsewhere()));
        }
        (names, tastes)
    }

    pub fn together(self, me: &Sender, tokens: &[String], filters: &Filters, count: usize) -> Films {
        let (engine, (_, tastes)) = (&self.pack.engine, self.friends(me, tokens));
        let films = Scored::films(&engine.together(&tastes, &self.pack.filter(filters), count));
        let mut list = self.first(&films, count);
        let raters = tastes.iter().filter(|taste| !taste.rated().is_empty());
        let predictions: Vec<_> = raters.filter_map(|taste| engine.predictions(taste, &films)).collect();
        for (place, item) in list.items.iter_mut().enumerate() {
            let lowest = predictions.iter().map(|theirs| theirs[place].stars).reduce(f32::min);
            item.figure =
                lowest.map(|stars| Figure { value: format!("{stars:.1}"), context: "or more for all".into() });
        }
        list
    }
}

impl Party {
    fn add(&mut self, mut other: Member) {
        let is_same = |it: &&mut Member| Share::is_same_person((&it.share, &it.taste), (&other.share, &other.taste));
        let Some(member) = self.members.iter_mut().find(is_same) else { return self.members.push(other) };
        if !member.guest.is_me {
            std::mem::swap(member, &mut other);
        }
        member.guest.tokens.append(&mut other.guest.tokens);
        if !member.share.is_from_browser_of(&other.share) {
            self.others.push(other.taste);
        }
    }
}
