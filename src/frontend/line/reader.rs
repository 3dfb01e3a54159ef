//! Bytes to lines, with a limit on their length.

use crate::game::{Refusal, refusal};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Typed {
    Line(String),
    /// A line that cannot be a command, and why.
    Unreadable(Refusal),
    /// Ctrl-C, or Ctrl-D on an empty line.
    Hangup,
}

pub(crate) struct Reader {
    longest: usize,
    line: Vec<u8>,
    has_overflowed: bool,
}

impl Reader {
    pub(crate) fn new(longest: usize) -> Self {
        Self { longest, line: Vec::new(), has_overflowed: false }
    }

    /// Takes one byte. What a terminal without an echo of its own should show goes into `echo`.
    pub(crate) fn feed(&mut self, byte: u8, echo: &mut Vec<u8>) -> Option<Typed> {
        match byte {
            0x03 => return Some(Typed::Hangup),
            0x04 if self.line.is_empty() => return Some(Typed::Hangup),
            b'\r' | b'\n' if self.line.is_empty() && !self.has_overflowed => {}
            b'\r' | b'\n' => {
                echo.push(b'\n');
                return self.finish();
            }
            0x08 | 0x7f => {
                while self.line.pop_if(|byte| (0x80..0xc0).contains(byte)).is_some() {}
                echo.extend(self.line.pop().map_or(&b""[..], |_| b"\x08 \x08"));
            }
            0 => {}
            _ if self.line.len() == self.longest => self.has_overflowed = true,
            _ => {
                self.line.push(byte);
                echo.extend(Some(byte).filter(|byte| !byte.is_ascii_control()));
            }
        }
        None
    }

    /// Whatever has come since the last line ended.
    pub(crate) fn finish(&mut self) -> Option<Typed> {
        let line = std::mem::take(&mut self.line);
        if std::mem::take(&mut self.has_overflowed) {
            return Some(Typed::Unreadable(refusal!(line_too_long, bytes = self.longest)));
        }
        match String::from_utf8(line) {
            Ok(line) => Some(line.trim_start_matches('\u{feff}').trim().to_owned())
                .filter(|line| !line.is_empty())
                .map(Typed::Line),
            Err(_) => Some(Typed::Unreadable(refusal!(not_utf8))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_ends_one_line_and_a_flood_is_one_error() {
        let input = [
            "\u{feff}a\r\nb\r\0c\rdé\x7f\x08e\n\n \n".as_bytes(),
            &[b'x'; 100_000],
            b"\n\xff\nlast",
        ]
        .concat();
        let mut reader = Reader::new(16_384);
        let mut lines: Vec<_> =
            input.iter().filter_map(|&byte| reader.feed(byte, &mut Vec::new())).collect();
        lines.extend(reader.finish());
        let shown = lines
            .iter()
            .map(|typed| if let Typed::Line(line) = typed { line.as_str() } else { "!" });
        assert_eq!(shown.collect::<Vec<_>>(), ["a", "b", "c", "e", "!", "!", "last"]);
    }
}
