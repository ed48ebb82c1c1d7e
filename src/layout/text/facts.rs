//! The facts: in a table, or in a line.

use super::voice::{Facts, Voice};
use crate::error::Result;
use crate::figure::Fact;
use crate::layout::context::Context;
use crate::layout::stack::Stack;
use crate::layout::typography::{BODY, BOLD, SCALE, TextKind, Tone};
use crate::scene::{Anchor, Pen};
use crate::text::Wrap;

/// Spaced capitals.
const NAME: TextKind = TextKind { size: SCALE[0], tracking: 0.1, tone: Tone::Muted, ..BOLD };
const VALUE: TextKind = TextKind { size: SCALE[2], ..BODY };
/// Spaces and lengths in ems.
const TABLE_RULE_WIDTH: f64 = 1.0 / 9.0;
const ABOVE_NAME: f64 = 1.1;
const ABOVE_VALUE: f64 = 0.4;
const SHORT_RULE_WIDTH: f64 = 1.0 / 11.0;
const SHORT_RULE_LENGTH: f64 = 4.0;
/// Three facts share a row that is at least this many ems of their text wide.
const FACTS_IN_A_ROW: usize = 3;
const LEAST_ROW: f64 = 27.0;
/// The first two are long, so the row is only this many of their columns wide, and their text fills
/// this share of a column.
const COLUMNS: f64 = 2.614;
const COLUMN_FILL: f64 = 0.95;
/// In a line, facts of more characters than this get a line each.
const LINE_CHARS: usize = 90;

pub(super) fn facts(context: &Context<'_>, voice: &Voice, width: f64) -> Result<Stack> {
    let (facts, em) = (context.facts(), context.em);
    let mut stack = Stack::new(width, voice.anchor);
    let pen = |ems: f64, color| Pen { width: context.units.line(ems * em), color };
    match voice.facts {
        _ if facts.is_empty() => {}
        Facts::Table => {
            stack.rule(0.0, width, pen(TABLE_RULE_WIDTH, context.page.colors.text));
            let is_wide = width >= LEAST_ROW * context.style(VALUE).size;
            for row in facts.chunks(if is_wide { FACTS_IN_A_ROW } else { 1 }) {
                stack.add(ABOVE_NAME * em, table_row(context, row, width, voice.anchor)?);
            }
        }
        Facts::Line(kind) | Facts::RuledLine(kind) => {
            if matches!(voice.facts, Facts::RuledLine(_)) {
                let pen = pen(SHORT_RULE_WIDTH, context.page.colors.muted);
                stack.rule(0.0, (SHORT_RULE_LENGTH * em).min(width), pen);
            }
            let (style, mut line) = (context.style(kind), line_of(facts));
            if style.widest_word(&line)? > width {
                line = each_named(facts).join("\n");
            }
            stack.text(voice.above_foot * em, Some(&line), style, Wrap::Heading)?;
        }
    }
    Ok(stack)
}

fn table_row(context: &Context<'_>, facts: &[Fact], width: f64, anchor: Anchor) -> Result<Stack> {
    let (column, fill) =
        if facts.len() > 1 { (width / COLUMNS, COLUMN_FILL) } else { (width, 1.0) };
    let mut columns = Vec::new();
    for (index, Fact { name, value }) in facts.iter().enumerate() {
        let left = index as f64 * column;
        let mut fact = Stack::new((fill * column).min(width - left), anchor);
        fact.text(0.0, Some(&name.to_uppercase()), context.style(NAME), Wrap::Fill)?;
        let style = context.unbroken(context.style(VALUE), value, fact.width)?;
        fact.text(ABOVE_VALUE * context.em, Some(value), style, Wrap::Fill)?;
        columns.push((left, fact));
    }
    Ok(Stack::row(columns, 0.0, anchor))
}

fn each_named(facts: &[Fact]) -> Vec<String> {
    facts.iter().map(|Fact { name, value }| format!("{name}: {value}")).collect()
}

/// The facts in one line that breaks only between them, or long ones each in its own.
fn line_of(facts: &[Fact]) -> String {
    let facts = each_named(facts);
    if facts.iter().map(|fact| fact.chars().count()).sum::<usize>() > LINE_CHARS {
        return facts.join("\n");
    }
    let unbreakable: Vec<String> = facts.iter().map(|fact| fact.replace(' ', "\u{a0}")).collect();
    unbreakable.join("\u{a0}\u{a0}·  ")
}
