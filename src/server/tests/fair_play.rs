//! Sequences of commands by which one player could cheat or pester another.

use super::*;

async fn three(hall: &Hall) -> [Bot; 3] {
    [hall.account("ann").await, hall.account("bo").await, hall.account("cy").await]
}

#[tokio::test]
async fn an_abort_chooses_no_side_in_a_rated_game() {
    let hall = Hall::open().await;
    let [mut ann, mut bo, _] = three(&hall).await;
    let [x, o] = duel(&mut ann, &mut bo, "gomoku rated 3+2").await;
    for (ending, next_side) in [("abort", "O"), ("resign", "X")] {
        o.send(ending).await;
        o.result().await;
        o.ask("rematch", "waiting").await;
        x.next("challenge").await;
        x.ask("rematch", "state").await;
        assert_eq!(o.next("state").await["you"], next_side);
    }
}
