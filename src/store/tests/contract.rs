//! What the store promises, whichever database is under it.

use std::time::Duration;

use futures_util::future::join_all;

use super::*;
use crate::api::SanctionKind;
use crate::matches::Day;
use crate::matches::rating::Rating;
use crate::store::Shelf;

on_both_databases!(
    of_many_appends_at_one_place_exactly_one_lands,
    a_conflict_fails_none_of_the_appends_that_come_with_it,
    a_claim_has_one_holder_until_it_is_released,
    a_stale_rating_fails_its_whole_append,
    results_that_end_together_never_share_a_ratings_version,
    matches_are_found_by_stage_player_and_deadline,
    records_only_improve_and_tables_are_in_order,
    names_and_keys_have_one_owner_and_text_stays_text,
    codes_expire_and_are_spent_once,
    two_removals_together_leave_one_key,
    an_erased_player_leaves_only_a_placeholder,
    sanctions_are_replaced_expire_and_are_lifted,
    the_first_to_settle_a_fact_decides_it,
    a_packed_match_reads_as_before_and_can_be_played_on,
    pruning_takes_only_what_is_old_and_unwanted,
    a_node_is_given_up_only_while_it_is_silent,
    notices_come_in_order_and_replace_those_about_the_same_player,
);

const ANN: PlayerId = PlayerId(1 << 52);
const BO: PlayerId = PlayerId(2);

fn id(lot: u64) -> MatchId {
    MatchId::from_lot(lot)
}

fn ids(listings: Vec<crate::matches::Listed>) -> Vec<MatchId> {
    listings.iter().map(|listing| listing.id()).collect()
}

fn account(id: PlayerId, name: &str) -> PlayerRow {
    PlayerRow {
        id,
        name: name.into(),
        likeness: Some(name.into()),
        settings: "{}".into(),
        created: Time(1),
    }
}

fn rating(player: PlayerId, games: u32) -> RatingRow {
    let rating =
        Rating { value: 1500.1 + f64::from(games), deviation: 60.7, volatility: 0.059_991 };
    RatingRow { player, game: "gomoku".into(), is_bot: false, rating, games, updated: Time(1) }
}

fn staged(lot: u64, stage: Stage, members: &[PlayerId]) -> Append<'static> {
    let index = Index { stage, members: members.into(), is_temporary: false };
    Append {
        at: Time(lot as i64),
        after_time: Time(lot as i64),
        index: Some(index),
        ..append(lot, 0)
    }
}

async fn of_many_appends_at_one_place_exactly_one_lands(home: Home) {
    let stores = [open(&home).await, open(&home).await];
    stores[0].create(&opening(), None, append(0, 0)).await.unwrap();
    let results =
        join_all(stores.iter().cycle().take(20).map(|store| store.append(append(0, 1)))).await;
    assert_eq!(results.iter().filter(|result| **result == Err(StoreError::Conflict)).count(), 19);
    assert_eq!(stores[1].events_after(id(0), 0).await.unwrap(), vec![(Time(1), Event::Assist); 2]);
    assert_eq!(stores[1].match_start(id(0)).await.unwrap().unwrap().1.board, opening().board);
    assert_eq!(stores[1].append(append(0, 3)).await, Err(StoreError::Conflict));
    assert_eq!(stores[1].append(append(9, 0)).await, Err(StoreError::Conflict));
    assert_eq!(stores[1].lengths(&[id(0), id(9)]).await.unwrap(), [(id(0), 2)]);
    assert_eq!(stores[1].lengths(&[]).await.unwrap(), []);
}

async fn a_conflict_fails_none_of_the_appends_that_come_with_it(home: Home) {
    let store = open(&home).await;
    for lot in 0..30 {
        store.create(&opening(), None, append(lot, 0)).await.unwrap();
    }
    let is_stale = |lot: u64| lot % 10 == 3;
    let results =
        join_all((0..30).map(|lot| store.append(append(lot, if is_stale(lot) { 7 } else { 1 }))))
            .await;
    for (lot, result) in (0..).zip(results) {
        let expected = if is_stale(lot) { (Err(StoreError::Conflict), 1) } else { (Ok(()), 2) };
        assert_eq!((result, store.events_after(id(lot), 0).await.unwrap().len()), expected);
    }
}

async fn a_claim_has_one_holder_until_it_is_released(home: Home) {
    let store = open(&home).await;
    store.create(&opening(), Some("pair"), append(0, 0)).await.unwrap();
    assert_eq!(
        store.create(&opening(), Some("pair"), append(1, 0)).await,
        Err(StoreError::Conflict)
    );
    assert_eq!(store.create(&opening(), None, append(0, 0)).await, Err(StoreError::Conflict));
    store.append(Append { releases_unique_key: true, ..append(0, 1) }).await.unwrap();
    store.create(&opening(), Some("pair"), append(1, 0)).await.unwrap();
    assert_eq!(store.with_unique_key("pair").await.unwrap().unwrap().id(), id(1));
}

async fn a_stale_rating_fails_its_whole_append(home: Home) {
    let store = open(&home).await;
    let rated = |after, games| Append { ratings: vec![rating(ANN, games)], ..append(0, after) };
    store.create(&opening(), None, rated(0, 1)).await.unwrap();
    assert_eq!(store.append(rated(1, 1)).await, Err(StoreError::Conflict));
    assert_eq!(store.events_after(id(0), 0).await.unwrap().len(), 1);
    store.append(rated(1, 2)).await.unwrap();
    assert_eq!(store.ratings_of(ANN).await.unwrap(), [rating(ANN, 2)]);
}

async fn results_that_end_together_never_share_a_ratings_version(home: Home) {
    let (stores, opening) = ([open(&home).await, open(&home).await], opening());
    for games in 1..=10 {
        let results = join_all([[ANN, BO], [BO, ANN]].iter().zip(&stores).zip(0..).map(
            |((players, store), side)| {
                let ratings = players.map(|player| rating(player, games)).into();
                store.create(
                    &opening,
                    None,
                    Append { ratings, ..append(2 * u64::from(games) + side, 0) },
                )
            },
        ))
        .await;
        assert!(
            results.contains(&Ok(())) && results.contains(&Err(StoreError::Conflict)),
            "{results:?}"
        );
    }
}

async fn matches_are_found_by_stage_player_and_deadline(home: Home) {
    let store = open(&home).await;
    let stages = [
        Stage::Seek,
        Stage::Offered,
        Stage::Live,
        Stage::Live,
        Stage::Parked,
        Stage::Over,
        Stage::Void,
    ];
    for (lot, stage) in (0..).zip(stages) {
        let deadline = (lot < 3).then_some(Time(100 - lot as i64));
        store
            .create(&opening(), None, Append { deadline, ..staged(lot, stage, &[ANN, BO]) })
            .await
            .unwrap();
    }
    assert_eq!(ids(store.at_stage(Stage::Live, 9).await.unwrap()), [id(3), id(2)]);
    assert_eq!(
        ids(store.matches_of(ANN, Shelf::Open, u32::MAX).await.unwrap())[1..],
        [id(3), id(2)]
    );
    assert_eq!(store.count_of(BO, Shelf::Offered).await.unwrap(), 2);
    assert_eq!(store.deadlines(Time(99), 9).await.unwrap(), [(id(2), Time(98)), (id(1), Time(99))]);
    let sorted = |mut ids: Vec<MatchId>| {
        ids.sort();
        ids
    };
    assert_eq!(sorted(store.running(u32::MAX).await.unwrap()), [0, 1, 2, 3].map(id));
    assert_eq!(sorted(store.offers_to(&[ANN, BO, PlayerId(3)]).await.unwrap()), [0, 1].map(id));
    assert_eq!(store.listing(id(6)).await.unwrap().unwrap().id(), id(6));
}

async fn records_only_improve_and_tables_are_in_order(home: Home) {
    let store = open(&home).await;
    store.add_account(&account(ANN, "ann"), "a").await.unwrap();
    store.add_account(&account(BO, "bo"), "b").await.unwrap();
    let board = |day| Board { game: "maze".into(), variant: "small".into(), day, is_bot: false };
    let times = [
        (ANN, None, 9),
        (ANN, None, 5),
        (ANN, None, 7),
        (BO, None, 3),
        (ANN, Some(Day(4)), 1),
        (ANN, Some(Day(5)), 1),
    ];
    for (lot, (player, day, seconds)) in (0..).zip(times) {
        let record =
            Record { player, board: board(day), time: Duration::from_secs(seconds), id: id(lot) };
        store
            .create(&opening(), None, Append { record: Some(record), ..append(lot, 0) })
            .await
            .unwrap();
    }
    let top = store.top_times(&board(None), None, 9).await.unwrap();
    assert_eq!(
        top.iter().map(|(record, name)| (record.id, &**name)).collect::<Vec<_>>(),
        [(id(3), "bo"), (id(1), "ann")]
    );
    assert_eq!(store.records_of(ANN).await.unwrap(), [top[1].0.clone()]);
    assert_eq!(store.solved_days(ANN, "maze").await.unwrap(), [Day(5), Day(4)]);

    store
        .append(Append { ratings: vec![rating(ANN, 1), rating(BO, 2)], ..append(0, 1) })
        .await
        .unwrap();
    assert_eq!(
        store.top_ratings("gomoku", false, None, 9).await.unwrap(),
        [(rating(BO, 2), "bo".into()), (rating(ANN, 1), "ann".into())]
    );
}

async fn names_and_keys_have_one_owner_and_text_stays_text(home: Home) {
    let (store, odd) = (open(&home).await, "陈'; DROP TABLE players; -- ?1 $1 \\ 🎉");
    store.add_account(&account(ANN, odd), "a").await.unwrap();
    assert_eq!(store.add_account(&account(BO, odd), "b").await, Err(StoreError::Conflict));
    assert_eq!(store.add_account(&account(BO, "bo"), "a").await, Err(StoreError::Conflict));
    assert_eq!(store.player(BO).await.unwrap(), None);
    store.add_account(&account(BO, "bo"), "b").await.unwrap();
    assert_eq!(store.rename(BO, odd, Some(odd)).await, Err(StoreError::Conflict));
    store.set_settings(ANN, odd).await.unwrap();
    assert_eq!(
        store.player(ANN).await.unwrap(),
        Some(PlayerRow { settings: odd.into(), ..account(ANN, odd) })
    );
    assert_eq!(store.player_like(odd).await.unwrap(), Some(ANN));
    assert_eq!(store.player_like("bo\0").await.unwrap(), None);
    assert_eq!(store.player_with_key("b").await.unwrap(), Some(BO));
    for (is_blocked, expected) in [(true, vec![BO]), (true, vec![BO]), (false, vec![])] {
        store.set_block(ANN, BO, is_blocked).await.unwrap();
        assert_eq!(store.blocked_by(ANN).await.unwrap(), expected);
    }
}

async fn codes_expire_and_are_spent_once(home: Home) {
    let store = open(&home).await;
    store.add_account(&account(ANN, "ann"), "a").await.unwrap();
    store.set_code(ANN, CodeKind::Link, "old", None).await.unwrap();
    store.set_code(ANN, CodeKind::Link, "new", Some(Time(5))).await.unwrap();
    for (kind, hash, now, owner) in [
        (CodeKind::Link, "new", 4, Some(ANN)),
        (CodeKind::Link, "new", 5, None),
        (CodeKind::Link, "old", 4, None),
        (CodeKind::Guest, "new", 4, None),
    ] {
        assert_eq!(store.player_with_code(kind, hash, Time(now)).await.unwrap(), owner);
    }
    let spent =
        join_all(["b", "c"].map(|key| store.move_key(key, ANN, "new", None, None, Time(4)))).await;
    assert!(spent.contains(&Ok(())) && spent.contains(&Err(StoreError::Conflict)));
    assert_eq!(store.keys_of(ANN).await.unwrap().len(), 2);
}

async fn two_removals_together_leave_one_key(home: Home) {
    let store = open(&home).await;
    store.add_account(&account(ANN, "ann"), "first").await.unwrap();
    for round in 0..20 {
        store.set_code(ANN, CodeKind::Link, "code", None).await.unwrap();
        store.move_key(&round.to_string(), ANN, "code", None, None, Time(2)).await.unwrap();
        let keys = store.keys_of(ANN).await.unwrap();
        join_all(keys.iter().map(|(key, _)| store.remove_key(ANN, key))).await;
        assert_eq!(store.keys_of(ANN).await.unwrap().len(), 1);
    }
}

async fn an_erased_player_leaves_only_a_placeholder(home: Home) {
    let store = open(&home).await;
    store.add_account(&account(ANN, "ann"), "a").await.unwrap();
    let game = Append { ratings: vec![rating(ANN, 1)], ..staged(0, Stage::Over, &[ANN, BO]) };
    store.create(&opening(), None, game).await.unwrap();
    store.erase_player(ANN).await.unwrap();
    assert_eq!(
        store.player(ANN).await.unwrap(),
        Some(PlayerRow { likeness: None, ..account(ANN, crate::api::DELETED) })
    );
    assert_eq!(
        (store.player_with_key("a").await.unwrap(), store.ratings_of(ANN).await.unwrap()),
        (None, vec![])
    );
    assert_eq!(
        [store.count_of(ANN, Shelf::Over).await, store.count_of(BO, Shelf::Over).await],
        [Ok(0), Ok(1)]
    );
}

async fn sanctions_are_replaced_expire_and_are_lifted(home: Home) {
    let store = open(&home).await;
    let ban = |target, label: &str, expires| Sanction {
        kind: SanctionKind::Ban,
        target,
        label: label.into(),
        reason: String::new(),
        expires,
    };
    let network = Target::Network("2001:db8::/64".parse().unwrap());
    let bans =
        [ban(Target::Player(ANN), "Zed", Some(Time(5))), ban(network.clone(), "alpha", None)];
    for sanction in [ban(Target::Player(ANN), "earlier", None), bans[1].clone(), bans[0].clone()] {
        store.impose(sanction).await.unwrap();
    }
    assert_eq!(store.sanctions(Time(4)).await.unwrap(), bans);
    assert_eq!(store.sanctions(Time(5)).await.unwrap(), bans[1..]);
    store.prune_expired(Time(6), Duration::ZERO).await.unwrap();
    store.lift(SanctionKind::Ban, &network).await.unwrap();
    assert_eq!(store.sanctions(Time(0)).await.unwrap(), []);
}

async fn the_first_to_settle_a_fact_decides_it(home: Home) {
    let store = open(&home).await;
    let settled = join_all(["a", "b", "c"].map(|value| store.fact_or_insert("daily", value))).await;
    let stored = store.fact("daily").await.unwrap().unwrap();
    assert_eq!(settled, vec![Ok(stored); 3]);
}

async fn pruning_takes_only_what_is_old_and_unwanted(home: Home) {
    let store = open(&home).await;
    for player in [ANN, BO, PlayerId(3)] {
        let guest = PlayerRow { likeness: None, ..account(player, "~guest") };
        store.add_guest(&guest, &player.0.to_string()).await.unwrap();
    }
    let fleeting = |lot, player| {
        let index = Index { stage: Stage::Over, members: vec![player], is_temporary: true };
        Append {
            at: Time(lot as i64),
            after_time: Time(lot as i64),
            index: Some(index),
            ..append(lot, 0)
        }
    };
    for first in [
        fleeting(1, ANN),
        staged(2, Stage::Over, &[]),
        fleeting(8, BO),
        staged(9, Stage::Over, &[]),
    ] {
        store.create(&opening(), None, first).await.unwrap();
    }
    for expected in [true, false] {
        assert_eq!(
            [store.prune_temporary(Time(5)).await, store.prune_logs(Time(5)).await],
            [Ok(expected), Ok(expected)]
        );
        assert_eq!(
            store.prune_guests(Time(5), Time(9), |id| id == PlayerId(3)).await,
            Ok(expected)
        );
    }
    for (lot, has_result, has_log) in
        [(1, false, false), (2, true, false), (8, true, true), (9, true, true)]
    {
        assert_eq!(store.listing(id(lot)).await.unwrap().is_some(), has_result);
        assert_eq!(store.match_start(id(lot)).await.unwrap().is_some(), has_log);
    }
    for (player, stays) in [(ANN, false), (BO, true), (PlayerId(3), true)] {
        let found =
            store.player_with_code(CodeKind::Guest, &player.0.to_string(), Time(0)).await.unwrap();
        assert_eq!(
            (store.player(player).await.unwrap().is_some(), found.is_some()),
            (stays, stays)
        );
    }
}

async fn a_node_is_given_up_only_while_it_is_silent(home: Home) {
    let (first, second) = (open(&home).await, open(&home).await);
    first.take_lease(Time(1)).await.unwrap();
    first
        .create(&opening(), None, Append { come: vec![ANN, BO, PlayerId(3)], ..append(0, 0) })
        .await
        .unwrap();
    first.append(Append { gone: vec![PlayerId(3)], ..append(0, 1) }).await.unwrap();
    let seen = second.other_nodes().await.unwrap()[0];
    first.renew_lease(Time(2)).await.unwrap();
    assert_eq!(second.give_up(seen).await, Err(StoreError::Conflict));
    assert_eq!(second.attended_through(first.node).await.unwrap(), [id(0)]);

    second.take_over(id(0), BO, Time(3)).await.unwrap();
    first.end_lease(Time(4)).await.unwrap();
    let seen = second.other_nodes().await.unwrap()[0];
    assert_eq!((seen.id, seen.alive, seen.has_left), (first.node, Time(4), true));
    second.give_up(seen).await.unwrap();
    assert_eq!(
        second.attendance(id(0)).await.unwrap(),
        [Attendance { player: BO, node: second.node, alive: Time(3) }]
    );
    // What it writes meanwhile brings its row back, but not its lease.
    first.post(&[], Time(5)).await.unwrap();
    assert_eq!(second.other_nodes().await.unwrap().len(), 1);
    assert_eq!(first.renew_lease(Time(5)).await, Err(StoreError::Conflict));
}

async fn notices_come_in_order_and_replace_those_about_the_same_player(home: Home) {
    let (first, second) = (open(&home).await, open(&home).await);
    first.take_lease(Time(0)).await.unwrap();
    let notice =
        |number, player, expires| Notice { number, player, expires, body: number.to_string() };
    let all = [
        notice(1, Some(ANN), None),
        notice(2, None, Some(Time(5))),
        notice(3, Some(ANN), None),
        notice(4, Some(BO), None),
    ];
    for _ in 0..2 {
        first.post(&all, Time(1)).await.unwrap();
        assert_eq!(second.notices(first.node, 0).await.unwrap(), all[1..]);
    }
    assert_eq!(second.notices(first.node, 3).await.unwrap(), all[3..]);
    first.renew_lease(Time(6)).await.unwrap();
    assert_eq!(second.notices(first.node, 0).await.unwrap(), all[2..]);
    assert_eq!(second.other_nodes().await.unwrap()[0].posted, 4);
}

async fn a_packed_match_reads_as_before_and_can_be_played_on(home: Home) {
    let store = open(&home).await;
    let read = async || {
        let (created, start) = store.match_start(id(5)).await.unwrap().unwrap();
        let later = [store.events_after(id(5), 0).await, store.events_after(id(5), 1).await];
        (created, start.board, later, store.matches_of(ANN, Shelf::Over, 9).await)
    };
    let rows =
        async || store.one(sql!("SELECT count(*) FROM events"), Row::next::<u32>).await.unwrap();
    store.create(&opening(), None, staged(5, Stage::Over, &[ANN])).await.unwrap();
    let before = read().await;
    assert_eq!(store.pack(Stage::Over, Time(5), Time(9)).await, Ok(0));
    assert_eq!(store.pack(Stage::Over, Time(6), Time(9)).await, Ok(1));
    assert_eq!(store.pack(Stage::Over, Time(6), Time(9)).await, Ok(0));
    assert_eq!((read().await, rows().await), (before, Some(0)));
    assert_eq!(store.fact("oldest_release").await, Ok(Some("0.2.0".into())));

    assert_eq!(store.append(append(5, 1)).await, Err(StoreError::Conflict));
    store.append(Append { after: 1, at: Time(7), ..staged(5, Stage::Over, &[ANN]) }).await.unwrap();
    let before = read().await;
    assert_eq!(before.2[0], Ok(vec![(Time(5), Event::Assist), (Time(7), Event::Assist)]));
    assert_eq!(store.pack(Stage::Over, Time(8), Time(9)).await, Ok(1));
    assert_eq!((read().await, rows().await), (before.clone(), Some(0)));

    assert_eq!(store.prune_logs(Time(8)).await, Ok(true));
    assert!(store.match_start(id(5)).await.unwrap().is_none());
    assert_eq!(store.matches_of(ANN, Shelf::Over, 9).await, before.3);
}
