//! Cuts a prompt from the first row. They share a line when a program's input is piped in.

use super::blank;
use super::prose::Vocabulary;
use super::rows::TextRow;
use super::seam::{self, Side};
use crate::tiling::{Label, LabelNames};

/// What a prompt may end with, if not with a space.
const PROMPT_ENDS: [char; 6] = [':', '：', '?', '？', '>', '='];

/// One way to part a line into a prompt and a row.
struct Cut {
    prompt: String,
    labels: Vec<Label>,
    /// The pieces that the row shares with the next.
    pieces: usize,
    links: usize,
}

pub(super) fn cut_all(rows: &mut [TextRow], names: &mut LabelNames, vocabulary: &Vocabulary) {
    for index in 0..rows.len().saturating_sub(1) {
        if let Some(Cut { prompt, labels, .. }) = best_cut(rows, index, names, vocabulary) {
            let row = &mut rows[index];
            (row.labels, row.prompt) = (labels, Some(prompt));
            (row.is_prose, row.aligned_blank) = (false, None);
        }
    }
}

/// The end of `rows[index]` is a row if the board below it is open there, and fits it.
fn best_cut(
    rows: &[TextRow],
    index: usize,
    names: &mut LabelNames,
    vocabulary: &Vocabulary,
) -> Option<Cut> {
    let (row, next) = (&rows[index], &rows[index + 1]);
    let front = (row.width() + 1).saturating_sub(next.width());
    let has_text = row.labels[..front.min(row.width())].iter().any(|&at| vocabulary.is_foreign(at));
    if !has_text || row.heading.is_some() || next.is_prose || vocabulary.words(next) > 1 {
        return None;
    }
    let third = rows.get(index + 2).filter(|third| third.gap <= next.gap);
    let [second, third] = seam::side(next, third);
    // The defect may be a blank in the second row, or in the first.
    let width = second.len().max(third.len()).max(2);
    let second = blank::fitted(second, width, third);
    let board = [&second[..], &blank::fitted(third, width, &second)];
    if seam::is_closed(board) && !is_unfilled_above(row, board[0]) {
        return None;
    }
    let uncut = seam::crossings([&row.labels, &[]], board);
    let stands_as_it_is = row.width() == width && !row.is_prose;
    [width - 1, width]
        .into_iter()
        .filter_map(|cells| cut(row, cells, board, names))
        .filter(|cut| cut.pieces > 0 || 2 * cut.links > width || is_top_row(&cut.labels, board[0]))
        .filter(|cut| !stands_as_it_is || cut.labels.len() == width || cut.pieces > uncut)
        .max_by_key(|cut| (cut.pieces, cut.links))
}

/// Where equal labels touch, no piece stands out. But in the top row of a tiling, each cell except
/// the defect has an equal beside or below it.
fn is_top_row(row: &[Label], second: &[Label]) -> bool {
    let is_alone = |&col: &usize| {
        let near = [row.get(col.wrapping_sub(1)), row.get(col + 1), second.get(col)];
        !near.contains(&row.get(col))
    };
    row.len() > 3
        && row.len() == second.len()
        && seam::links(row, second) > 1
        && (0..row.len()).filter(is_alone).count() <= 1
}

/// An unfilled board has no pieces to go by, so its first row shows by repeating the second.
fn is_unfilled_above(row: &TextRow, second: &[Label]) -> bool {
    let end = &row.labels[row.width().saturating_sub(second.len())..];
    second.len() > 3 && 2 * seam::links(end, second) >= second.len()
}

/// Takes the last `cells` of `row` as a row, if what stands before them reads like a prompt.
fn cut(row: &TextRow, cells: usize, board: Side<'_>, names: &mut LabelNames) -> Option<Cut> {
    let (front, labels) = row.labels.split_at(row.width().checked_sub(cells)?);
    let mut labels = labels.to_vec();
    let mut words: Vec<String> = front.iter().map(|&label| names.text(label)).collect();
    let first = names.text(labels[0]);
    let partners = [labels.get(1), board[0].first()].map(|label| label.copied());
    let start = label_start(&first, partners, names);
    if start > 0 {
        labels[0] = names.label(first[start..].trim());
        words.push(first[..start].to_owned());
    }
    let is_spelled_out = words.iter().all(|word| word.chars().count() <= 1);
    let prompt = if is_spelled_out {
        words.iter().map(|letter| if letter.is_empty() { " " } else { letter }).collect()
    } else {
        words.join(" ")
    };
    let prompt = prompt.trim().to_owned();
    let reads_like_prompt = prompt.ends_with(PROMPT_ENDS)
        || prompt.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>() > 2;
    let fitted = blank::fitted(&labels, board[0].len(), board[0]);
    let (pieces, links) = (seam::crossings([&fitted, &[]], board), seam::links(&fitted, board[0]));
    reads_like_prompt.then_some(Cut { prompt, labels, pieces, links })
}

/// Where the first label starts in `text`, which may begin with the end of the prompt. The top left
/// cell of a tiling is the defect, or has the label of one of its `partners`.
fn label_start(text: &str, partners: [Option<Label>; 2], names: &mut LabelNames) -> usize {
    let in_number = |at: usize| text[..at].ends_with(|c: char| c.is_ascii_digit() || c == '-');
    let mut starts = text.char_indices().map(|(at, _)| at).filter(|&at| !in_number(at));
    let partnered = starts.find(|&at| partners.contains(&Some(names.label(&text[at..]))));
    let after_end = || {
        let (at, end) = text.char_indices().rfind(|(_, c)| *c == ' ' || PROMPT_ENDS.contains(c))?;
        (at > 0).then_some(at + end.len_utf8())
    };
    partnered.or_else(after_end).unwrap_or(0)
}
