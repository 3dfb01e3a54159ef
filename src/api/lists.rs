//! The rows of lists: matches, keys and sanctions.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::player::shown_name;
use super::{ChatLine, ListedGathering, Peer, SanctionKind};
use crate::game::AnyGame;
use crate::matches::{Day, Listed, Listing, MatchId, Mode, Outcome, PlayerId, Stakes, Time};
use crate::text::{Separator, Text, ToText, and_list, long_time, minutes, text};

pub(crate) const PEERS_PER_PAGE: usize = 50;

/// A match in a list.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ListedMatch {
    row: Listed,
    names: Vec<Arc<str>>,
    /// The name of the player whose ghost is raced.
    ghost: Option<Arc<str>>,
    /// The seat of the player whose list it is.
    seat: Option<usize>,
}

impl ListedMatch {
    /// `names` has one for each seat.
    pub(crate) fn new(
        row: Listed,
        names: Vec<Arc<str>>,
        ghost: Option<Arc<str>>,
        owner: Option<PlayerId>,
    ) -> Self {
        let seat = row.known().zip(owner).and_then(|(listing, owner)| listing.seat_of(owner));
        Self { row, names, ghost, seat }
    }

    pub(crate) fn id(&self) -> MatchId {
        self.row.id()
    }

    /// `None` if the match is from a newer version.
    pub(crate) fn game(&self) -> Option<&'static dyn AnyGame> {
        self.row.known()?.find_game()
    }

    /// As it is stored.
    fn label(&self) -> &str {
        self.row.known().map_or("", |listing| &listing.label)
    }

    pub(crate) fn variant(&self) -> Text {
        self.game().map(|game| game.info().name_of(self.label())).to_text()
    }

    /// Set if it is against people.
    pub(crate) fn stakes(&self) -> Option<Stakes> {
        Some(self.row.known()?.mode.terms()?.stakes())
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.row.is_slow()
    }

    /// By when the list's owner must move, if it is their turn in a slow game.
    pub(crate) fn due(&self) -> Option<Time> {
        self.row.due_from(self.row.known()?.seats[self.seat?]?)
    }

    /// How it stands, with the time that is left for the owner's move.
    pub(crate) fn standing_at(&self, now: Time) -> Text {
        let left = self.due().map(|due| text!(time_to_go, time = long_time(due.since(now))));
        Separator::Comma.join([Some(self.standing()), left])
    }

    pub(crate) fn date(&self) -> Day {
        let (Listed::Known(Listing { created: time, .. }) | Listed::Newer { changed: time, .. }) =
            self.row;
        time.day()
    }

    pub(crate) fn is_untouched(&self) -> bool {
        self.row.known().is_some_and(Listing::is_untouched)
    }

    pub(crate) fn player_ids(&self) -> impl Iterator<Item = PlayerId> {
        self.row.known().into_iter().flat_map(|listing| &listing.seats).flatten().copied()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let ending = self.row.known()?.ending.as_ref();
        Some(ending.map_or(Outcome::Playing, |ending| Outcome::of(ending, self.seat.unwrap_or(0))))
    }

    /// Such as `Sudoku, hard`.
    pub(crate) fn title(&self) -> Text {
        let Some((listing, game)) = self.row.known().zip(self.game()) else {
            return text!(newer_version);
        };
        Separator::Comma.join([
            &game.info().title,
            &if listing.day.is_some() { text!(daily) } else { self.variant() },
        ])
    }

    /// Who plays, leaving out the list's owner: `ann v bo`, or in ann's list `v bo`.
    pub(crate) fn players(&self) -> Text {
        let Some((listing, game)) = self.row.known().zip(self.game()) else { return Text::EMPTY };
        let name = |seat: usize| match listing.seats[seat] {
            Some(_) => shown_name(&self.names[seat]),
            None => listing.mode.computer_label(game),
        };
        let ghost = listing.mode.rival().map(|rival| {
            let player = self.ghost.as_deref().filter(|_| rival.player().is_some());
            listing.mode.ghost_names(game, player.map(|name| (name, shown_name(name)))).1
        });
        let others: Vec<Text> = (0..self.names.len())
            .filter(|&seat| Some(seat) != self.seat)
            .map(name)
            .chain(ghost)
            .collect();
        let is_coop = self.stakes().is_some_and(|stakes| stakes.coop);
        match self.seat {
            Some(_) if is_coop => text!(with_others, others = Separator::Comma.join(others)),
            None if is_coop => and_list(others),
            Some(_) if !others.is_empty() => text!(against, others = Separator::Comma.join(others)),
            _ => others
                .into_iter()
                .reduce(|one, other| text!(versus, one, other))
                .unwrap_or_default(),
        }
    }

    /// How far it has come, or how it ended for the list's owner.
    pub(crate) fn standing(&self) -> Text {
        let Some((listing, outcome)) = self.row.known().zip(self.outcome()) else {
            return Text::EMPTY;
        };
        let (seat, is_solo) = (
            self.seat.unwrap_or(0),
            listing.mode == Mode::Solo || self.stakes().is_some_and(|stakes| stakes.coop),
        );
        let time = minutes(Duration::from_millis(listing.elapsed_ms));
        let change = listing.rating_changes.get(seat).map(|change| format!("{change:+}")).to_text();
        match (&listing.ending, listing.turn(), outcome) {
            (None, Some(turn), _) if Some(turn) == self.seat => text!(listed_your_move),
            (None, Some(_), _) => text!(listed_move, n = listing.moves + 1),
            (None, ..) if is_solo => Separator::Comma.join([time, format!("{}%", listing.percent)]),
            (None, ..) => text!(listed_racing),
            (Some(_), _, Outcome::Won) if is_solo => text!(listed_won_in, time),
            (Some(ending), _, Outcome::Lost) if ending.places.len() > 2 && !ending.is_team => {
                Separator::Space.join([text!(place, n = ending.places[seat]), change])
            }
            (Some(_), _, outcome) => Separator::Space.join([outcome.to_text(), change]),
        }
    }
}

/// `None` if no slow game waits for the list's owner.
pub(crate) fn moves_due(games: &[ListedMatch]) -> Option<Text> {
    let n = games.iter().filter_map(ListedMatch::due).count();
    (n > 0).then(|| text!(your_move_in, games = text!(count_game, n)))
}

/// What a match from a newer version has for its game and its status.
const UNKNOWN: &str = "unknown";

impl Serialize for ListedMatch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            r#match: MatchId,
            game: &'static str,
            options: &'a str,
            players: &'a [Arc<str>],
            status: String,
            rated: bool,
            clock: Option<String>,
            date: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            days: Option<u8>,
            #[serde(skip_serializing_if = "Option::is_none")]
            your_move_by_ms: Option<Time>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            coop: bool,
            title: Text,
            versus: Text,
            stakes: Text,
            standing: Text,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            untouched: bool,
        }
        let stakes = self.stakes();
        Json {
            r#match: self.id(),
            game: self.game().map_or(UNKNOWN, |game| game.info().name),
            options: self.label(),
            players: &self.names,
            status: self.outcome().map_or(UNKNOWN.into(), |outcome| outcome.to_string()),
            rated: stakes.is_some_and(|stakes| stakes.rated),
            clock: stakes.and_then(|stakes| stakes.clock).map(|clock| clock.to_string()),
            date: self.date().to_string(),
            days: stakes.and_then(|stakes| stakes.days),
            your_move_by_ms: self.due(),
            coop: stakes.is_some_and(|stakes| stakes.coop),
            title: self.title(),
            versus: self.players(),
            stakes: stakes.to_text(),
            standing: self.standing(),
            untouched: self.is_untouched(),
        }
        .serialize(serializer)
    }
}

/// All that the lobby shows. Its size does not depend on how many are online.
#[derive(Default, Serialize)]
pub(crate) struct LobbyView {
    pub(crate) online: usize,
    /// The first few others.
    #[serde(rename = "players")]
    pub(crate) peers: Vec<Peer>,
    pub(crate) seeks: Arc<Vec<ListedMatch>>,
    pub(crate) live: Arc<Vec<ListedMatch>>,
    #[serde(rename = "games")]
    pub(crate) unfinished: Arc<Vec<ListedMatch>>,
    /// The listed ones that are open.
    pub(crate) gatherings: Arc<Vec<ListedGathering>>,
    /// Those that the player hosts or is in.
    pub(crate) own_gatherings: Vec<ListedGathering>,
    #[serde(serialize_with = "talk")]
    pub(crate) chat: Vec<ChatLine>,
}

fn talk<S: Serializer>(lines: &[ChatLine], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json<'a> {
        from: &'a str,
        text: &'a str,
    }
    serializer.collect_seq(lines.iter().map(|line| Json { from: &line.name, text: &line.text }))
}

/// One page of a player's finished games.
#[derive(Serialize)]
pub(crate) struct History {
    pub(crate) games: Vec<ListedMatch>,
    #[serde(skip)]
    pub(crate) name: Arc<str>,
    /// The page after this, if there may be one.
    #[serde(rename = "more", serialize_with = "is_some")]
    pub(crate) next_page: Option<u32>,
    #[serde(skip)]
    pub(crate) follows_profile: bool,
}

fn is_some<S: Serializer>(page: &Option<u32>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(page.is_some())
}

/// One of an account's SSH keys, or a browser.
#[derive(Serialize)]
pub(crate) struct Key {
    pub(crate) fingerprint: String,
    #[serde(serialize_with = "as_text")]
    pub(crate) added: Day,
    #[serde(rename = "current")]
    pub(crate) is_in_use: bool,
}

pub(super) fn as_text<S: Serializer>(
    value: &impl std::fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

#[derive(Serialize)]
pub(crate) struct SanctionView {
    pub(crate) kind: SanctionKind,
    pub(crate) target: String,
    pub(crate) reason: String,
    #[serde(rename = "expires_ms")]
    pub(crate) expires: Option<Time>,
}
