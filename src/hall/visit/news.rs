//! Turning what has piled up in the inbox into news for a front end.

use std::sync::Arc;

use super::Client;
use crate::hall::ChatLine;
use crate::matches::{Match, Outcome, Phase};

pub(crate) const STORAGE_AWAY: &str =
    "The server's storage is away. Play waits, and clocks lose no time.";

pub(crate) enum News {
    /// An offer that involves this player is new, or has gained or lost a player.
    Offer {
        game: Arc<Match>,
        is_new: bool,
    },
    /// An offer was declined, withdrawn or left, or has expired or started without this player.
    OfferGone(Arc<Match>),
    /// An offer has become a match. Unless a game against people is in the way, it is now open.
    Started {
        game: Arc<Match>,
        is_open: bool,
    },
    /// The open match has changed from `before`.
    Changed {
        before: Arc<Match>,
    },
    Chat {
        line: ChatLine,
        is_lobby: bool,
    },
    /// Something that the lobby shows has changed.
    Lobby,
    /// The player's name, settings or rating has changed.
    Account,
    /// An operator's word to everyone.
    Announcement(Arc<str>),
    /// The server has lost its storage, or has it back.
    Storage,
}

impl Client {
    /// Returns when there may be news. It can be dropped at any point.
    pub(crate) async fn wait_for_news(&self) {
        self.inbox.wait().await;
    }

    pub(crate) async fn news(&mut self) -> Vec<News> {
        let pending = self.inbox.take();
        let mut news: Vec<News> =
            pending.announcement.map(News::Announcement).into_iter().collect();
        let is_away = self.arcade.storage.is_down();
        if std::mem::replace(&mut self.is_storage_away, is_away) != is_away {
            news.push(News::Storage);
        }
        if pending.account {
            if let Some(online) = self.arcade.presence.lock().get(self.me.id) {
                self.me = online.player.clone();
            }
            news.push(News::Account);
        }
        for game in pending.matches {
            if game.seat_of(self.me.id).is_some()
                && self.game().is_none_or(|open| open.id != game.id)
            {
                self.unfinished = None;
                news.push(News::Lobby);
            }
            news.extend(self.follow_offer(&game).await);
        }
        news.extend(self.follow_open_match().await);
        news.extend(
            self.new_lobby_chat().into_iter().map(|line| News::Chat { line, is_lobby: true }),
        );
        if pending.lobby {
            self.is_watching_lobby = false;
            news.push(News::Lobby);
        }
        news
    }

    async fn follow_offer(&mut self, game: &Arc<Match>) -> Option<News> {
        let known = self.offers.iter().position(|offer| offer.id == game.id);
        let is_waiting = game.phase == Phase::Waiting && game.people().contains(&self.me.id);
        let is_new = known.is_none_or(|place| {
            self.offers[place].seat_of(self.me.id).is_none() && game.seat_of(self.me.id).is_some()
        });
        if let Some(place) = known {
            if self.offers[place].seq >= game.seq {
                return None;
            }
            self.offers.remove(place);
        }
        if is_waiting {
            self.offers.push(game.clone());
            return Some(News::Offer { game: game.clone(), is_new });
        }
        known?;
        if !game.has_started() || game.seat_of(self.me.id).is_none() {
            return Some(News::OfferGone(game.clone()));
        }
        let is_free = !self.is_playing_people() || self.joined == Some(game.id);
        let is_open = is_free && self.open_match(game.id).await.is_ok();
        Some(News::Started { game: game.clone(), is_open })
    }

    /// Whether others are waiting on this player in the open match.
    pub(crate) fn is_playing_people(&self) -> bool {
        let is_playing = |(game, seat): (&Arc<Match>, usize)| {
            game.terms().is_some() && game.outcome(seat) == Outcome::Playing
        };
        self.game().zip(self.seat()).is_some_and(is_playing)
    }

    async fn follow_open_match(&mut self) -> Vec<News> {
        let seat = self.seat();
        let Some(open) = &mut self.open else { return Vec::new() };
        let before = std::mem::replace(&mut open.game, open.table.state());
        let is_muffled = seat.is_some() && !open.game.is_over();
        let lines = open.table.chat_after(open.heard);
        open.heard = lines.last().map_or(open.heard, |line| line.number);
        let heard = lines.into_iter().filter(|line| {
            !(self.me.blocked.contains(&line.from) || (line.is_from_spectator && is_muffled))
        });
        let heard: Vec<ChatLine> = heard.collect();
        open.chat.extend(heard.iter().cloned());
        open.chat.drain(..open.chat.len().saturating_sub(super::lobby::CHAT_SHOWN));

        let mut news = Vec::new();
        if open.game.seq != before.seq {
            // Another connection of this player has left, or a server has gone down, yet we are here.
            if seat.is_some_and(|seat| open.game.seats[seat].away_since.is_some()) {
                _ = self.arcade.matches.store_presence(&open.table, self.me.id).await;
            }
            self.show_activity();
            news.push(News::Changed { before });
        }
        news.extend(heard.into_iter().map(|line| News::Chat { line, is_lobby: false }));
        news
    }
}
