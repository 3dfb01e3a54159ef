//! A minefield in play: opening, flagging and chording.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::measures::{Measures, measure, three_bv_open};
use super::{Layout, Minefield, Move, View, flood};
use crate::game::{Annotation, Progress, Refusal, Rules, Stat, Status, check_on_board, refuse};
use crate::grid::{Grid, Pos, text_rows};
use crate::text::{Text, hundredths, text};

#[derive(Debug, Clone)]
enum Placement {
    Pending(Arc<Layout>),
    Placed(Arc<Minefield>),
}

#[derive(Debug, Clone)]
pub(crate) struct Field {
    placement: Placement,
    view: View,
    flags: Grid<bool>,
    blast: Option<Pos>,
    /// The last cell that the player touched, or the start.
    focus: Pos,
    opened: usize,
    /// Those that opened, flagged and chorded.
    clicks: [usize; 3],
    /// Of the work that the start left. They are worked out once, when the game is over.
    measures: Arc<OnceLock<Measures>>,
    /// The start was opened for the player, so it is not part of their work.
    free_start: bool,
}

impl Field {
    pub(super) fn classic(layout: Layout) -> Self {
        let view = View::new(Grid::filled(layout.size, None), layout.mines);
        Self::new(view.size().centre(), view, Placement::Pending(Arc::new(layout)))
    }

    pub(super) fn started(minefield: Minefield) -> Self {
        let view = minefield.view([]);
        // The cursor begins where Enter is a move, and not a fatal one.
        let is_at_edge = |pos: Pos| view.size().around(pos).any(|next| view.number(next).is_some());
        let safe = view.hidden().filter(|&pos| !minefield.is_mine(pos) && is_at_edge(pos));
        let focus = safe.min_by_key(|pos| pos.distance(minefield.start)).unwrap_or(minefield.start);
        Self::new(focus, view, Placement::Placed(Arc::new(minefield)))
    }

    fn new(focus: Pos, view: View, placement: Placement) -> Self {
        let flags = Grid::filled(view.size(), false);
        let free_start = matches!(placement, Placement::Placed(_));
        let opened = view.numbers().count();
        Self {
            placement,
            view,
            flags,
            blast: None,
            focus,
            opened,
            clicks: [0; 3],
            measures: Arc::default(),
            free_start,
        }
    }

    /// See [`Layout::as_solvers_start`]. A board that has been started is left as it is.
    pub(crate) fn after_first_click(&self, opens_area: bool) -> Self {
        let Placement::Pending(layout) = &self.placement else { return self.clone() };
        Self::started(layout.as_solvers_start(opens_area))
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn is_flagged(&self, pos: Pos) -> bool {
        self.flags[pos]
    }

    pub(crate) fn blast(&self) -> Option<Pos> {
        self.blast
    }

    pub(crate) fn focus(&self) -> Pos {
        self.focus
    }

    /// The mines, once the game is over.
    pub(crate) fn revealed(&self) -> Option<&Minefield> {
        match &self.placement {
            Placement::Placed(minefield) if self.status().is_over() => Some(minefield),
            _ => None,
        }
    }

    fn open(&mut self, pos: Pos) {
        if let Placement::Pending(layout) = &self.placement {
            self.placement = Placement::Placed(Arc::new(layout.around_click(pos)));
            self.measures = Arc::default();
        }
        let Placement::Placed(minefield) = &self.placement else { return };
        if minefield.mines[pos] {
            self.blast.get_or_insert(pos);
            return;
        }
        // The flood fill opens flagged cells too, so remove their flags.
        flood(&minefield.mines, &mut self.view.numbers, pos, |open| {
            self.flags[open] = false;
            self.opened += 1;
        });
    }

    fn chord(&mut self, pos: Pos) -> Result<(), Refusal> {
        let Some(number) = self.view.number(pos) else {
            refuse!(chord_not_open, cell = pos);
        };
        let (flagged, rest): (Vec<Pos>, Vec<Pos>) =
            self.view.hidden_around(pos).partition(|&next| self.flags[next]);
        if rest.is_empty() {
            refuse!(all_open_around, cell = pos);
        }
        if flagged.len() != usize::from(number) {
            let (needed, has) = (text!(count_flag, n = number), flagged.len());
            refuse!(chord_needs_flags, number, pos, needed, has);
        }
        rest.into_iter().for_each(|next| self.open(next));
        Ok(())
    }

    fn measures(&self, minefield: &Minefield) -> Measures {
        *self
            .measures
            .get_or_init(|| measure(&minefield.mines, self.free_start.then_some(minefield.start)))
    }

    /// The part of the 3BV that the player has opened.
    fn three_bv(&self) -> usize {
        let Placement::Placed(minefield) = &self.placement else { return 0 };
        let open = |view: &View| three_bv_open(&minefield.mines, view.grid());
        match self.status() {
            Status::Solved => self.measures(minefield).three_bv,
            _ => open(&self.view) - if self.free_start { open(&minefield.view([])) } else { 0 },
        }
    }

    /// The figures that tell how a finished game was played.
    fn style(&self, measures: Measures) -> [Stat; 7] {
        let [opens, flags, chords] = self.clicks;
        let json_only =
            |key, value| Stat { text: String::new(), ..Stat::count(key, Text::EMPTY, value) };
        let clicks = Stat::count(
            "clicks",
            if flags == 0 { text!(clicks_without_flags) } else { text!(clicks) },
            opens + flags + chords,
        );
        [
            Stat::count("zini", Text::fixed("ZiNi"), measures.zini),
            Stat::count("openings", text!(openings), measures.openings),
            if flags == 0 {
                clicks
            } else {
                Stat { text: format!("{opens}+{flags}+{chords}"), ..clicks }
            },
            json_only("open_clicks", opens),
            json_only("flag_clicks", flags),
            json_only("chord_clicks", chords),
            json_only("no_flags", usize::from(flags == 0)),
        ]
    }
}

impl Rules for Field {
    type Move = Move;

    fn play(&mut self, chosen: &Move) -> Result<(), Refusal> {
        let (Move::Open(pos) | Move::Flag(pos) | Move::Chord(pos)) = *chosen;
        check_on_board(self.view.size(), pos)?;

        match chosen {
            Move::Chord(_) => self.chord(pos)?,
            _ if self.view.number(pos).is_some() => refuse!(already_open, cell = pos),
            Move::Flag(_) => self.flags[pos] = !self.flags[pos],
            Move::Open(_) if self.flags[pos] => {
                refuse!(cell_flagged, cell = pos)
            }
            Move::Open(_) => self.open(pos),
        }
        self.focus = pos;
        self.clicks[match chosen {
            Move::Open(_) => 0,
            Move::Flag(_) => 1,
            Move::Chord(_) => 2,
        }] += 1;
        Ok(())
    }

    fn status(&self) -> Status {
        let Progress { done, total } = self.progress();
        match self.blast {
            Some(_) => Status::Failed,
            None if done == total => Status::Solved,
            None => Status::Open,
        }
    }

    fn rows(&self) -> Vec<String> {
        let revealed = self.revealed();
        text_rows(self.view.size(), |pos| match self.view.number(pos) {
            Some(number) => char::from(b'0' + number),
            None if revealed.is_some_and(|minefield| minefield.is_mine(pos)) => '*',
            None if self.flags[pos] => 'F',
            None => '#',
        })
    }

    fn progress(&self) -> Progress {
        Progress { done: self.opened, total: self.view.size().area() - self.view.mines }
    }

    fn stats(&self, elapsed: Duration) -> Vec<Stat> {
        let flags = self.flags.values().iter().filter(|&&flag| flag).count();
        let left = match self.status() {
            Status::Solved => 0,
            _ => self.view.mines as i64 - flags as i64,
        };
        let mut stats = vec![Stat::count("mines_left", text!(mines), left)];
        if let Some(minefield) = self.revealed() {
            let (three_bv, measures) = (self.three_bv(), self.measures(minefield));
            let speed = three_bv as f64 / elapsed.as_secs_f64().max(0.01);
            let efficiency = three_bv as f64 / self.clicks.iter().sum::<usize>().max(1) as f64;
            stats.extend([
                Stat::count("3bv", Text::fixed("3BV"), three_bv),
                Stat {
                    key: "3bv_per_second",
                    label: Text::fixed("3BV/s"),
                    value: speed,
                    is_count: false,
                    text: format!("{speed:.2}"),
                },
                Stat {
                    key: "efficiency",
                    label: text!(efficiency),
                    value: efficiency,
                    is_count: false,
                    text: format!("{:.0}%", efficiency * 100.0),
                },
            ]);
            stats.extend(self.style(measures));
            if self.blast.is_some() {
                let total = measures.three_bv;
                stats[1].text = format!("{three_bv}/{total}");
                let pace = (three_bv > 0).then(|| elapsed.mul_f64(total as f64 / three_bv as f64));
                stats.push(Stat {
                    text: String::new(),
                    ..Stat::count("3bv_total", Text::EMPTY, total)
                });
                stats.splice(
                    2..2,
                    pace.map(|time| Stat {
                        key: "estimated_seconds",
                        label: text!(at_this_pace),
                        value: time.as_secs_f64(),
                        is_count: false,
                        text: hundredths(time),
                    }),
                );
            }
        }
        stats
    }

    fn annotations(&self) -> Vec<Annotation> {
        let entries = self.blast.iter().map(|pos| pos.words()).collect();
        vec![Annotation { key: "blast", label: Text::EMPTY, entries }]
    }

    fn footprint(&self, chosen: &Move) -> Vec<u8> {
        let (Move::Open(pos) | Move::Flag(pos) | Move::Chord(pos)) = *chosen;
        let size = self.view.size();
        if !size.contains(pos) {
            return Vec::new();
        }
        let around = size.around(pos).filter(|_| matches!(chosen, Move::Chord(_)));
        let flags = around.chain([pos]).map(|cell| self.flags[cell]);
        flags.chain([self.view.number(pos).is_some()]).map(u8::from).collect()
    }

    fn is_blank(&self) -> bool {
        matches!(self.placement, Placement::Pending(_))
    }

    /// About one click for each mine: 10, 40 and 99 on the standard boards.
    fn counts_for_record(&self) -> bool {
        self.three_bv() >= self.view.mines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(rows: &[&str], start: Pos) -> Field {
        Field::started(Minefield::new(
            Grid::from_rows(rows, |cell| Some(cell == '*')).unwrap(),
            start,
        ))
    }

    fn play(field: &mut Field, text: &str) -> Result<(), String> {
        field.play(&text.parse().unwrap()).map_err(|refusal| refusal.to_string())
    }

    const ROWS: [&str; 3] = ["...*.", ".....", "...*."];

    #[test]
    fn a_win_needs_no_flags_and_reports_its_3bv() {
        let mut field = field(&ROWS, Pos::new(0, 0));
        assert_eq!(field.rows(), ["001##", "002##", "001##"]);
        for text in ["2 4", "1 5", "2 5", "3 5"] {
            assert_eq!(field.status(), Status::Open);
            play(&mut field, text).unwrap();
        }
        assert_eq!(field.status(), Status::Solved);
        let stats = field.stats(Duration::from_secs(2));
        assert_eq!(
            stats.iter().map(|stat| &stat.text[..]).collect::<Vec<_>>(),
            ["0", "4", "2.00", "100%", "4", "1", "4", "", "", "", ""]
        );
    }

    #[test]
    fn flags_protect_and_chords_trust_them() {
        let mut field = field(&ROWS, Pos::new(0, 0));
        assert!(
            play(&mut field, "chord 1 3").unwrap_err().contains("needs 1 flag around it, not 0")
        );
        assert!(play(&mut field, "1 1").unwrap_err().contains("already open"));
        let mut wrong = field.clone();
        play(&mut field, "flag 1 4").unwrap();
        assert!(play(&mut field, "1 4").unwrap_err().contains("flagged"));
        play(&mut field, "chord 1 3").unwrap();
        assert_eq!(field.rows(), ["001F#", "0022#", "001##"]);

        play(&mut wrong, "flag 2 4").unwrap();
        play(&mut wrong, "chord 1 3").unwrap();
        assert_eq!(wrong.status(), Status::Failed);
        assert_eq!(wrong.annotations()[0].entries, ["1 4"]);
        assert_eq!(wrong.rows(), ["001*#", "002F#", "001*#"]);
    }
}
