//! A table: who is at it, whose turn it is to play, its score and its talk.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::entry::{Availability, GameResult};
use super::plan::Plan;
use crate::game::{Kind, Refusal, refuse};
use crate::matches::{Entrant, MAX_RACERS, MatchId, Outcome, PlayerId, Series};

const MAX_AT_TABLE: usize = 32;
/// With those who have left, whose scores wait for them.
const MAX_REMEMBERED: usize = 128;
const LINES_KEPT: usize = 40;

/// It is stored, so fields may be added but never changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Said {
    pub(crate) from: PlayerId,

    pub(crate) text: Arc<str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Membership {
    Seated,
    Left,
    Removed,
}

#[derive(Debug, Clone)]
pub(crate) struct Member {
    pub(crate) player: PlayerId,
    pub(crate) entrant: Entrant,
    pub(crate) half_points: u32,
    /// The number of the event by which they last joined.
    joined: u32,
    /// How much more often they have gone first than second in duels.
    firsts: i32,
    membership: Membership,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Table {
    /// In the order in which they get a game that has no room for all.
    queue: Vec<Member>,
    pub(crate) plan: Option<Plan>,
    /// Each line with the number of its event.
    pub(crate) talk: VecDeque<(u32, Said)>,
    pub(crate) last_game: Option<MatchId>,
}

impl Table {
    pub(crate) fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.queue.iter().filter(|member| member.membership == Membership::Seated)
    }

    pub(crate) fn score(&self) -> Series {
        self.members().map(|member| (Some(member.player), member.half_points)).collect()
    }

    /// Whoever has been here longest, of those who fit.
    pub(super) fn senior(&self, fits: impl Fn(PlayerId) -> bool) -> Option<PlayerId> {
        self.members()
            .filter(|member| fits(member.player))
            .min_by_key(|member| member.joined)
            .map(|member| member.player)
    }

    /// The event of the line that one more would push out.
    pub(crate) fn oldest_line(&self) -> Option<u32> {
        self.talk.iter().nth_back(LINES_KEPT - 1).map(|&(seq, _)| seq)
    }

    pub(crate) fn check_can_join(&self, player: PlayerId) -> Result<(), Refusal> {
        if self
            .queue
            .iter()
            .any(|member| member.player == player && member.membership == Membership::Removed)
        {
            refuse!(removed_from_table);
        }
        if self.members().count() >= MAX_AT_TABLE {
            refuse!(gathering_full, most = MAX_AT_TABLE);
        }
        Ok(())
    }

    /// The players of the next game in their seats, or nobody if too few are free.
    pub(crate) fn next_players(
        &self,
        availability: impl Fn(PlayerId) -> Availability,
    ) -> Result<Vec<PlayerId>, Refusal> {
        let Some(plan) = &self.plan else { refuse!(no_game_chosen) };
        // Word that they have finished the last game may still be on its way.
        let is_free = |member: &&Member| match availability(member.player) {
            Availability::Busy(id) => Some(id) == self.last_game,
            other => other == Availability::Free,
        };
        let mut players: Vec<&Member> = self.members().filter(is_free).collect();
        if plan.find_game()?.info().kind == Kind::Duel {
            players.truncate(2);
            // Where that is even, the challenger goes first.
            players.reverse();
            players.sort_by_key(|member| member.firsts);
        } else if plan.stakes().coop {
            players.truncate(MAX_RACERS);
        }
        Ok(players.iter().map(|member| member.player).filter(|_| players.len() > 1).collect())
    }

    fn take(&mut self, player: PlayerId) -> Option<Member> {
        Some(self.queue.remove(self.queue.iter().position(|member| member.player == player)?))
    }

    pub(super) fn join(&mut self, player: PlayerId, entrant: Entrant, joined: u32) {
        let half_points = self.take(player).map_or(0, |member| member.half_points);
        let first =
            |membership| self.queue.iter().position(|member| member.membership == membership);
        let former = first(Membership::Left).or(first(Membership::Removed));
        if let Some(former) = former.filter(|_| self.queue.len() >= MAX_REMEMBERED) {
            self.queue.remove(former);
        }
        self.queue.push(Member {
            player,
            entrant,
            half_points,
            joined,
            firsts: 0,
            membership: Membership::Seated,
        });
    }

    pub(super) fn leave(&mut self, player: PlayerId, is_removed: bool) {
        let membership = if is_removed { Membership::Removed } else { Membership::Left };
        let member = self.take(player);
        self.queue.extend(member.map(|member| Member { membership, ..member }));
    }

    pub(super) fn say(&mut self, seq: u32, said: Said) {
        self.talk.drain(..self.talk.len().saturating_sub(LINES_KEPT - 1));
        self.talk.push_back((seq, said));
    }

    pub(super) fn pair(&mut self, id: MatchId, players: &[PlayerId]) {
        self.last_game = Some(id);
        let Some(plan) = &mut self.plan else { return };
        plan.seed = None;
        if plan.find_game().is_ok_and(|game| game.info().kind == Kind::Duel) {
            for member in &mut self.queue {
                member.firsts += players
                    .iter()
                    .position(|&player| player == member.player)
                    .map_or(0, |seat| 1 - 2 * seat as i32);
            }
        }
    }

    /// A sole winner stays on, and the others go to the back. After a draw the challenger stays.
    pub(super) fn score_game(&mut self, players: &[PlayerId], result: &GameResult) {
        if result.ending.places.is_empty() {
            return;
        }
        let seat_of = |member: &Member| players.iter().position(|&player| player == member.player);
        let mut played: Vec<Member> =
            self.queue.extract_if(.., |member| seat_of(member).is_some()).collect();
        let outcome =
            |member: &Member| seat_of(member).map_or(Outcome::Aborted, |seat| result.outcome(seat));
        played.iter_mut().for_each(|member| member.half_points += outcome(member).half_points());
        let stays = played.iter().rposition(|member| outcome(member) != Outcome::Lost);
        if let Some(stays) = stays.filter(|_| !result.ending.is_team) {
            self.queue.insert(0, played.remove(stays));
        }
        self.queue.extend(played);
    }
}
