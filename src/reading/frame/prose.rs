//! Tells labels from the words of titles, logs and summaries, in any language.
//!
//! Every piece has two cells side by side, and a sentence does not say a word twice in a row.

use super::rows::TextRow;
use super::seam::links;
use crate::tiling::{Label, LabelNames, RoleLabels};

/// What is known of each label that is not a number, by its place among the names.
pub(super) struct Vocabulary {
    /// It stands twice side by side somewhere.
    is_doubled: Vec<bool>,
    /// It is never doubled, and does not look like the labels that are.
    is_word: Vec<bool>,
    /// These are labels wherever they stand.
    roles: RoleLabels,
}

impl Vocabulary {
    pub(super) fn new(rows: &[TextRow], names: &LabelNames) -> Self {
        let mut is_doubled = vec![false; names.texts().len()];
        let pairs = rows.iter().flat_map(|row| row.labels.windows(2));
        for index in pairs.filter(|pair| pair[0] == pair[1]).filter_map(|pair| pair[0].name_index())
        {
            is_doubled[index] = true;
        }
        // A broken piece among `NW` and `SE` may have no doubled label, but it has two letters too.
        let letters: Vec<usize> =
            names.texts().map(|text| text.chars().filter(|c| c.is_alphabetic()).count()).collect();
        let mut is_usual = [false; crate::limits::LABEL_BYTES + 1];
        for (&count, _) in letters.iter().zip(&is_doubled).filter(|(_, doubled)| **doubled) {
            is_usual[count] = true;
        }
        let is_key = |text: &str| text.ends_with([':', '=']);
        let is_word = (letters.iter().zip(names.texts()).zip(&is_doubled))
            .map(|((&count, text), &is_doubled)| {
                !is_doubled && ((count > 1 && !is_usual[count]) || (count > 0 && is_key(text)))
            })
            .collect();
        Self { is_doubled, is_word, roles: names.roles }
    }

    pub(super) fn is_word(&self, label: Label) -> bool {
        !self.roles.contains(label)
            && label.name_index().is_some_and(|index| self.is_word.get(index) == Some(&true))
    }

    /// Whether `label` is neither a number nor the label of any whole piece.
    pub(super) fn is_foreign(&self, label: Label) -> bool {
        label.number().is_none()
            && (label.is_empty() || !self.roles.contains(label))
            && label.name_index().is_none_or(|index| self.is_doubled.get(index) != Some(&true))
    }

    pub(super) fn words(&self, row: &TextRow) -> usize {
        row.labels.iter().filter(|&&label| self.is_word(label)).count()
    }

    /// Whether `rows[index]` is surrounding text. A row may have one word: its defect.
    pub(super) fn is_prose(&self, rows: &[TextRow], index: usize) -> bool {
        let row = &rows[index];
        if row.is_prose || row.labels.iter().all(|label| label.name_index().is_none()) {
            return row.is_prose;
        }
        let beside =
            || [index.wrapping_sub(1), index + 1].into_iter().filter_map(|at| rows.get(at));
        let has_partner = |col: usize| {
            let holds = |other: &TextRow, at: usize| other.labels.get(at) == Some(&row.labels[col]);
            // A blank defect in either row shifts the cells behind it by one.
            let shifted = |other: &TextRow| (col + other.width()).wrapping_sub(row.width());
            self.roles.contains(row.labels[col])
                || holds(row, col.wrapping_sub(1))
                || holds(row, col + 1)
                || beside().any(|other| {
                    holds(other, col)
                        || (other.width().abs_diff(row.width()) == 1
                            && holds(other, shifted(other)))
                })
        };
        let columns = || (0..row.width()).filter(|&col| !row.labels[col].is_empty());
        let alone = || columns().filter(|&col| !has_partner(col));
        let (cells, words) = (columns().count(), self.words(row));
        if words > 0 {
            let starts_log_line =
                columns().take(1).any(|col| self.is_word(row.labels[col]) && has_partner(col));
            return starts_log_line
                || (words > 1 && 4 * words >= cells)
                || 2 * alone().count() > cells;
        }
        // With one character a cell, a title has no words, only letters without partners.
        let letters = alone().filter(|&col| row.labels[col].number().is_none()).count();
        let is_linked = beside().any(|other| links(&row.labels, &other.labels) > 0);
        letters > 2 && if is_linked { 4 * letters > 3 * cells } else { 2 * letters > cells }
    }
}
