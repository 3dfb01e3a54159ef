//! A match's summary and log, each as raw DEFLATE with a preset dictionary.
//!
//! The log is lines of JSON: first a list of the milliseconds from each record's time to the next,
//! starting from 0, and then each record as `events` holds it.

use std::io::{Read, Write};

use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compress, Compression, Decompress};

use super::StoreError;
use crate::matches::Time;

/// Text that most matches have. Every stored pack depends on it, so it can never change.
const DICTIONARY: &[u8] = br#"{"outage":{"since":,"seats":[0]}}
"resume"
"decline"
"assist"
"go"
{"hint":{"seat":0,"proves":"
{"offer":{"seat":1,"offer":"draw"}}
{"undo":{"seat":0,"moves":1}}
{"out":{"seat":1}}
{"rated":{"changes":[-
"game":"maze","variant":{"words":"small medium large braided fog "board":{"rows":["- # "],"shortest":
"game":"sudoku","variant":{"words":"easy medium hard expert killer jigsaw "note
"game":"mines","variant":{"words":"beginner intermediate expert classic "board":{"started":{"rows":["......*..","start":[{"classic":{"width":30,"height":16,"mines":99,"order":[ "flag "chord
"origin":{"daily": "origin":{"seeded": "mode":{"computer":{"level":"hard"}}, "mode":"solo","series":[]},"board":
"game":"gomoku","variant":{"words":"15x15 k=5 exact renju swap2","label":"15x15","is_standard":true},"board":{"width":15,"height":15,"k":5,"exact":false}}
{"rules":1,"header":{"game":"tictactoe","variant":{"words":"3x3 k=3","label":"3x3","is_standard":true},"origin":{"random":},"mode":{"versus":{"clock":{"seconds":180,"increment":2},"rated":true,"host_seat":0,"players":2,"door":"open"}},"series":[]},"board":{"width":3,"height":3,"k":3,"exact":false}}
{"join":{"player":null,"guest":true,"bot":true,"rating":{"points":1500,"provisional":true}}}
{"join":{"player":,"guest":false,"bot":false,"rating":null}}
{"start":{"order":[0,1]}}
{"bot":{"seat":0}}
{"away":{"seat":0}}
{"back":{"seat":1}}
{"move":{"seat":0,"text":"1 1"}}
{"move":{"seat":1,"text":"2 2"}}
{"end":{"reason":"played","places":[1,2]}}
"resigned" "time" "aborted" "expired" "cancelled" "ending":null,"turn":0,"due": "is_too_easy":true
","label":"expert","mode":"solo","day":null,"created":18,"ending":{"reason":"played","places":[1]},"rating_changes":[],"percent":100,"elapsed_ms":,"is_aided":true}
{"id":"","game":"tictactoe","label":"3x3","mode":{"versus":{"clock":null,"rated":false,"host_seat":null,"players":2,"door":{"invited":[]}}},"day":null,"created":17,"seats":[],"ending":{"reason":"played","places":[2,1]},"rating_changes":[],"moves":,"percent":100,"elapsed_ms":,"is_aided":false}
"#;

/// A record of a log: its time and its JSON.
pub(crate) type Entry = (Time, String);

fn unreadable(error: impl std::fmt::Display) -> StoreError {
    StoreError::Unreadable(format!("a pack is damaged: {error}"))
}

fn deflate(text: &str, dictionary: &[u8]) -> Result<Vec<u8>, StoreError> {
    let mut state = Compress::new(Compression::default(), false);
    state.set_dictionary(dictionary).map_err(unreadable)?;
    let mut encoder = ZlibEncoder::new_with_compress(Vec::new(), state);
    encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).map_err(unreadable)
}

fn inflate(bytes: &[u8], dictionary: &[u8]) -> Result<String, StoreError> {
    let (mut state, mut text) = (Decompress::new(false), String::with_capacity(512));
    state.set_dictionary(dictionary).map_err(unreadable)?;
    ZlibDecoder::new_with_decompress(bytes, state).read_to_string(&mut text).map_err(unreadable)?;
    Ok(text)
}

/// A log repeats much of its summary, such as the players' ids.
fn dictionary_for_log(summary: &str) -> Vec<u8> {
    [DICTIONARY, summary.as_bytes()].concat()
}

/// The packed summary and log. They have been read back and compared.
pub(crate) fn pack(summary: &str, log: &[Entry]) -> Result<[Vec<u8>; 2], StoreError> {
    let mut last = 0;
    let gaps: Vec<i64> =
        log.iter().map(|(at, _)| at.0.wrapping_sub(std::mem::replace(&mut last, at.0))).collect();
    let mut text = serde_json::to_string(&gaps)?;
    text.extend(log.iter().flat_map(|(_, body)| ["\n", body]));
    let packed = [deflate(summary, DICTIONARY)?, deflate(&text, &dictionary_for_log(summary))?];
    if unpack_summary(&packed[0])? != summary || unpack_log(&packed[0], &packed[1])? != log {
        return Err(unreadable("it differs from the original"));
    }
    Ok(packed)
}

pub(super) fn unpack_summary(packed: &[u8]) -> Result<String, StoreError> {
    inflate(packed, DICTIONARY)
}

pub(crate) fn unpack_log(summary: &[u8], log: &[u8]) -> Result<Vec<Entry>, StoreError> {
    let text = inflate(log, &dictionary_for_log(&unpack_summary(summary)?))?;
    let mut lines = text.split('\n');
    let gaps: Vec<i64> = serde_json::from_str(lines.next().unwrap_or_default())?;
    if lines.clone().count() != gaps.len() {
        return Err(unreadable("its times and its records differ in number"));
    }
    let mut at = 0_i64;
    let entry = |(gap, body): (i64, &str)| {
        at = at.wrapping_add(gap);
        (Time(at), body.to_owned())
    };
    Ok(gaps.into_iter().zip(lines).map(entry).collect())
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;

    #[test]
    fn the_dictionary_is_the_released_one() {
        assert_eq!(Sha256::digest(DICTIONARY)[..4], [35, 154, 4, 32]);
    }

    #[test]
    fn a_log_comes_back_whole_or_is_not_packed() {
        let log = [
            (Time(1 << 41), "{}".into()),
            (Time(-5), "\"五\"".into()),
            (Time(i64::MAX), String::new()),
        ];
        let [summary, packed] = pack("[1]", &log).unwrap();
        assert_eq!(unpack_log(&summary, &packed).unwrap(), log);
        assert!(unpack_log(&summary, &packed[..packed.len() / 2]).is_err());
        assert!(pack("", &[(Time(0), "{\n}".into())]).is_err());
    }
}
