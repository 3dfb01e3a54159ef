//! What players read. A message is data, and is put into words only for its reader.

mod language;
mod message;
mod notation;

#[cfg(test)]
mod tests;

pub(crate) use language::Language;
pub(crate) use message::{
    CellForm, Separator, Text, ToText, and_list, or_list, sentences, shown_as_is, text,
};
pub(crate) use notation::{
    count, hundredths, long_time, minutes, percent, plain, plain_width, quoted, split_word,
};
