//! Finds the blocks of labels among the rows of a text, whatever form the rows came in.

mod blank;
mod cuts;
mod margins;
mod prompt;
mod prose;
mod rectangle;
mod rows;
mod seam;
mod wrapped;

use std::ops::Range;

use prose::Vocabulary;
use rows::TextRow;
pub(super) use rows::TextRows;

use super::check_size;
use super::proposal::{Block, Line, Proposal};
use crate::error::Result;
use crate::tiling::{LabelGrid, LabelNames, RoleLabels, Roles};
use crate::words::quoted;

pub(super) fn blocks(
    TextRows { rows, mut names, .. }: TextRows,
    roles: &Roles,
) -> Result<Proposal> {
    names.assign(roles);
    let is_one_row = rows.len() == 1;
    let mut rows = wrapped::join(without_rules(rows, names.roles));
    let vocabulary = Vocabulary::new(&rows, &names);
    prompt::cut_all(&mut rows, &mut names, &vocabulary);
    for index in 0..rows.len() {
        rows[index].is_prose = rows[index].prompt.is_none() && vocabulary.is_prose(&rows, index);
    }
    let mut blocks = Vec::new();
    for run in runs(&rows) {
        blank::restore_all(&mut rows[run.clone()]);
        for part in cuts::blocks(&rows[run.clone()], names.roles) {
            let part = run.start + part.start..run.start + part.end;
            let part = margins::trim_rows(&rows, part, &names, &vocabulary);
            if part.len() > 1 || (is_one_row && is_board_by_itself(&rows[0], &names, &vocabulary)) {
                blocks.extend(block(&mut rows, part, &names)?);
            }
        }
    }
    give_names(&mut blocks, names);
    let lines = rows.into_iter().map(|row| Line { number: row.line, excerpt: row.excerpt });
    Ok(Proposal { blocks, lines: lines.collect(), unclosed: None })
}

/// Turns rules into gaps. But `- - + +` is a row if its labels go on in the row beside it, and
/// `_ _ _ _` is one if its label has a role.
fn without_rules(mut rows: Vec<TextRow>, roles: RoleLabels) -> Vec<TextRow> {
    for index in 0..rows.len() {
        let width = rows[index].width();
        let mut beside =
            [index.wrapping_sub(1), index + 1].into_iter().filter_map(|at| rows.get(at));
        if rows[index].has_only(roles)
            && (rows.len() == 1 || beside.any(|row| row.width() == width))
        {
            rows[index].is_rule = false;
        }
    }
    for index in 1..rows.len() {
        let (upper, lower) = (&rows[index - 1], &rows[index]);
        if !(upper.is_rule || lower.is_rule) || lower.gap > 0 || upper.width() != lower.width() {
            continue;
        }
        // One label in common may be the defect.
        let shares_piece = seam::crossings([&upper.labels, &[]], [&lower.labels, &[]]) > 0;
        if shares_piece || seam::links(&upper.labels, &lower.labels) > 1 {
            (rows[index - 1].is_rule, rows[index].is_rule) = (false, false);
        }
    }
    let mut gap = 0;
    rows.retain_mut(|row| {
        row.gap += gap;
        gap = if row.is_rule { row.gap + usize::from(!row.is_divider) } else { 0 };
        !row.is_rule
    });
    rows
}

/// The stretches of rows that have no prose in them.
fn runs(rows: &[TextRow]) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for chunk in rows.chunk_by(|a, b| a.is_prose == b.is_prose) {
        if !chunk[0].is_prose {
            runs.push(start..start + chunk.len());
        }
        start += chunk.len();
    }
    runs
}

/// One row has no room for an L. It is a board if all its labels have roles, or if it is one
/// short label, as for k=0. Amid other text, that is what a crash leaves.
fn is_board_by_itself(row: &TextRow, names: &LabelNames, vocabulary: &Vocabulary) -> bool {
    let is_short = |label| !vocabulary.is_word(label) && names.text(label).chars().count() <= 2;
    row.has_only(names.roles)
        || (row.filled().count() == 1 && row.filled().all(is_short))
        || rectangle::is_tiling_by_others(std::slice::from_ref(row), names.roles)
}

fn block(all: &mut [TextRow], part: Range<usize>, names: &LabelNames) -> Result<Option<Block>> {
    let header = all[..part.start].last();
    let has_header = header.is_some_and(|row| {
        let columns = all[part.start].width() - 1;
        let behind_prompt = &row.labels[row.width().saturating_sub(columns)..];
        margins::is_index(&row.labels, names) || margins::is_index(behind_prompt, names)
    });
    let (rows, mut notes) = (&mut all[part.clone()], Vec::new());
    if let Some(prompt) = &rows[0].prompt {
        notes.push(format!("line {} starts with a prompt: {}", rows[0].line, quoted(prompt)));
    }
    margins::trim_columns(rows, has_header, names, &mut notes);
    blank::confirm(rows, |rows| rectangle::is_tiling(rows, names.roles), &mut notes);
    let width = rectangle::usual_width(rows);
    if width < rows.len().min(2)
        && !rows.iter().all(|row| row.has_only(names.roles))
        && !rectangle::is_tiling_by_others(rows, names.roles)
    {
        return Ok(None);
    }
    check_size(rows.len() as u64, width as u64)?;
    let line = rows[0].line;
    let has_restored_blank = rows.iter().any(|row| {
        row.restored_blank.is_some() || (row.prompt.is_some() && row.filled().count() < row.width())
    });
    Ok(Some(Block {
        grid: rectangle::take_grid(rows),
        line,
        rows: part,
        has_restored_blank,
        notes,
    }))
}

/// Gives each block the names of its own labels.
fn give_names(blocks: &mut [Block], names: LabelNames) {
    if let [only] = blocks {
        only.grid.names = names;
        return;
    }
    for Block { grid: LabelGrid { labels, names: own, .. }, .. } in blocks {
        for label in labels.iter_mut().filter(|label| label.name_index().is_some()) {
            *label = own.label(&names.text(*label));
        }
    }
}
