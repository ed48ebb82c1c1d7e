//! The one rule that chooses among the forms: the reading that explains most of the input wins.

use std::io::BufRead;

use super::candidate::Candidate;
use super::forms::Form;
use super::open::Head;
use super::text_reading::Reading;
use super::{ReadOptions, doubt, no_matrix, scraps};
use crate::error::{Error, Result};

/// No list of pieces has so many numbers on a line.
const WIDE_ROW_CELLS: usize = 64;

/// Every form reads the `head` of the text. Only the winner reads `all` of it.
pub(super) fn read(head: &Head, all: &mut dyn BufRead, options: &ReadOptions) -> Result<Reading> {
    let read = |form: Form, input: &mut dyn BufRead| {
        form.read(input, &options.roles).map(|proposal| Reading::new(form, proposal, options))
    };
    // Trying the forms on a long head takes longer than reading a million cells.
    let needs_trial = head.is_all || !is_wide_table_of_numbers(&head.text);
    let (mut readings, mut refusal) = (Vec::new(), None);
    for form in Form::ALL.into_iter().filter(|form| needs_trial && form.may_fit(&head.text)) {
        match read(form, &mut head.text.as_bytes()) {
            Ok(reading) => readings.push(reading),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    let reading = match (best(readings, head.is_all)?, refusal) {
        (Some(reading), _) if head.is_all => reading,
        (Some(reading), _) => read(reading.form, all)?,
        (None, Some(error)) => return Err(error),
        (None, None) if head.is_all => return Err(doubt::no_board(&head.text)),
        (None, None) => read(Form::PLAIN, all)?,
    };
    match reading.unclosed {
        Some(line) => Err(cut_short(line)),
        None if reading.boards.is_empty() => Err(no_matrix()),
        None => Ok(reading),
    }
}

/// Whether each line has the same large count of numbers, with spaces between them and nothing else.
fn is_wide_table_of_numbers(text: &str) -> bool {
    let mut counts = text.lines().map(|line| line.split_ascii_whitespace().count());
    text.bytes().all(|byte| byte.is_ascii_digit() || b"- \r\n".contains(&byte))
        && counts
            .next()
            .is_some_and(|first| first >= WIDE_ROW_CELLS && counts.all(|count| count == first))
}

fn best(mut readings: Vec<Reading>, is_all: bool) -> Result<Option<Reading>> {
    let top = readings.iter().map(|reading| reading.score).fold(0.0, f64::max);
    // Other forms would take the stump of a list for a short row.
    let mut cut = readings.iter().filter(|reading| is_all && 2.0 * reading.score >= top);
    if let Some(line) = cut.find_map(|reading| reading.unclosed) {
        return Err(cut_short(line));
    }
    readings.retain(|reading| !reading.boards.is_empty());
    if let Some(plain) = readings.iter().position(Reading::is_plain_tiling_by_others) {
        return Ok(Some(readings.swap_remove(plain)));
    }
    scraps::drop_all(&mut readings);
    let top = readings.iter().map(|reading| reading.score).fold(0.0, f64::max);
    let mut leaders = readings.into_iter().filter(|reading| reading.score == top);
    let Some(first) = leaders.next() else { return Ok(None) };
    // A form that lost a blank cell and had to guess its place is no rival of one that kept it.
    let is_rival = |other: &Reading| {
        other.boards.iter().any(Candidate::has_piece)
            && !other.has_restored_blank
            && !other.is_like(&first)
    };
    match leaders.find(|other| is_all && is_rival(other)) {
        None => Ok(Some(first)),
        Some(other) => Err(Error::invalid(format!(
            "the input gives one board as {} (line {}) and another as {} (line {}); print just one, with spaces between its cells",
            first.form.describe(),
            first.boards[0].line,
            other.form.describe(),
            other.boards[0].line,
        ))),
    }
}

fn cut_short(line: usize) -> Error {
    Error::invalid(format!(
        "the input ends inside a list, on line {line}, so it was cut short; copy it again with all its closing brackets"
    ))
}
