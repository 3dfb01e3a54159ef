//! A stream of bytes as numbered lines, whatever its encoding and line endings.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::FormatError;

const MAX_LINE: usize = 1 << 20;
const BUFFER: usize = 1 << 16;

/// A line, and its number from 1.
pub(in crate::game) type Numbered = (usize, String);

pub(in crate::game) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    number: usize,
    follows_return: bool,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    pub(in crate::game) fn new(mut source: impl Read + 'a) -> Result<Self, FormatError> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start).map_err(FormatError::overall)?;
        // UTF-16 without a byte-order mark is recognised by the zero byte in its first character.
        let unmarked = match start[..] {
            [1..=255, 0] => Some(UTF_16LE),
            [0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoded = decoder
            .encoding(unmarked)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(source));
        let source = BufReader::with_capacity(BUFFER, Box::new(decoded) as Box<dyn Read>);
        Ok(Self { source, line: Vec::new(), number: 0, follows_return: false, has_ended: false })
    }

    /// Whether reading the next line might block.
    pub(in crate::game) fn is_drained(&self) -> bool {
        self.source.buffer().len() <= usize::from(self.follows_return)
    }

    /// Takes the next line, with its number, if it is buffered, is `N` bytes long and `read` accepts it.
    #[inline]
    pub(in crate::game) fn next_of_length<T, const N: usize>(
        &mut self,
        read: impl Fn(&[u8; N]) -> Option<T>,
    ) -> Option<(usize, T)> {
        let bytes = self.source.buffer();
        let skipped = usize::from(self.follows_return && bytes.first() == Some(&b'\n'));
        let (line, &[end @ (b'\n' | b'\r'), ..]) =
            bytes[skipped..].split_first_chunk().filter(|_| !self.has_ended)?
        else {
            return None;
        };
        let value = read(line)?;
        self.source.consume(skipped + N + 1);
        (self.follows_return, self.number) = (end == b'\r', self.number + 1);
        Some((self.number, value))
    }

    /// The next line and its number. After an error there are no more.
    pub(in crate::game) fn next(&mut self) -> Option<Result<(usize, Cow<'_, str>), FormatError>> {
        self.number += 1;
        let fault = match self.fill() {
            Ok(false) => return None,
            Ok(true) if self.line.len() > MAX_LINE => {
                "the line is longer than the limit of 1 MiB".to_owned()
            }
            Ok(true) if self.line.contains(&0) => "this is not text in UTF-8 or UTF-16".to_owned(),
            Ok(true) => return Some(Ok((self.number, normalised(&self.line)))),
            Err(error) => error.to_string(),
        };
        self.has_ended = true;
        Some(Err(FormatError::at(self.number, fault)))
    }

    /// Reads up to the next line ending, and says whether there was a line.
    fn fill(&mut self) -> io::Result<bool> {
        self.line.clear();
        while !self.has_ended && self.line.len() <= MAX_LINE {
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            self.has_ended = bytes.is_empty();
            let skipped = usize::from(
                std::mem::take(&mut self.follows_return) && bytes.first() == Some(&b'\n'),
            );
            let end = memchr::memchr2(b'\n', b'\r', &bytes[skipped..]).map(|end| skipped + end);
            self.line.extend(&bytes[skipped..end.unwrap_or(bytes.len())]);
            self.follows_return = end.is_some_and(|end| bytes[end] == b'\r');
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.source.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
        Ok(!self.line.is_empty())
    }

    /// All the lines, for formats that are read whole.
    pub(in crate::game) fn all(
        mut self,
        most_lines: usize,
        most_bytes: usize,
    ) -> Result<Vec<Numbered>, FormatError> {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        while let Some((number, line)) = self.next().transpose()? {
            bytes += line.len();
            if number > most_lines || bytes > most_bytes {
                let limit = format!("{most_lines} lines and {} MiB", most_bytes >> 20);
                return Err(FormatError::at(
                    number,
                    format!("the file is larger than the limit of {limit}"),
                ));
            }
            lines.push((number, line.into_owned()));
        }
        Ok(lines)
    }
}

/// Undoes what word processors, web pages and `cat` of several files do to plain text.
fn normalised(line: &[u8]) -> Cow<'_, str> {
    const END_OF_FILE: u8 = 0x1a;
    let line = line.strip_suffix(&[END_OF_FILE]).unwrap_or(line);
    let normalise = |symbol: char| match symbol {
        '\u{feff}' | '\u{200b}' => None,
        '\u{a0}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '“' | '”' | '‘' | '’' => Some('"'),
        '–' | '—' | '−' => Some('-'),
        '·' => Some('.'),
        '０'..='９' => char::from_digit(symbol as u32 - '０' as u32, 10),
        _ => Some(symbol),
    };
    match std::str::from_utf8(line) {
        Ok(text) if text.starts_with("```") => Cow::Borrowed(""),
        Ok(text) if text.is_ascii() => Cow::Borrowed(text),
        Ok(text) => text.chars().filter_map(normalise).collect(),
        // Latin-1, near enough for the titles of old files.
        Err(_) => line.iter().copied().map(char::from).filter_map(normalise).collect(),
    }
}
