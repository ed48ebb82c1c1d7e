//! Reads a palette's file: GIMP's, or any list of colors with their names and comments.

use super::Color;
use super::palette_text::{is_hex, joined_by_hyphens, list, parts};
use crate::error::{Error, Result};
use crate::input::with_plain_line_ends;
use crate::words::quoted;

const FORM: &str = "write one color a line, such as #4477aa, or save a GIMP palette (.gpl)";
const COLOR_FUNCTIONS: [&str; 7] = ["rgb", "hsl", "hwb", "lab", "lch", "okl", "color("];

enum Line {
    Colors(Vec<Color>),
    /// Colors by their names in CSS.
    Names(Vec<Color>),
    /// Red, green and blue, any number of times.
    Numbers(Vec<f32>),
    Comment,
    /// A title or a header, if no color came before it.
    Text,
}

/// The colors, and a note on the first line that was skipped as a title.
pub(super) fn read(text: &str) -> Result<(Vec<Color>, Option<String>)> {
    if text.contains('\0') {
        return Err(Error::invalid(format!("the file is no text; {FORM}")));
    }
    let text = with_plain_line_ends(text);
    let is_gimp = text.to_ascii_lowercase().contains("gimp palette");
    let text = if is_gimp { text } else { without_remarks(&text) };
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let kind = if is_gimp { gimp_line(line) } else { any_line(line) };
        lines.push((number, line, kind.map_err(|error| at_line(number, error))?));
    }
    // MATLAB and matplotlib count to 1.
    let is_small =
        |kind: &Line| !matches!(kind, Line::Numbers(all) if all.iter().any(|&part| part > 1.0));
    let full = if !is_gimp && lines.iter().all(|(.., kind)| is_small(kind)) { 1.0 } else { 255.0 };

    let (mut colors, mut last_name) = (Vec::new(), None);
    let (mut first_title, mut other_header) = (None, None);
    for (number, line, kind) in lines {
        match kind {
            Line::Colors(_) | Line::Numbers(_) if let Some((number, name)) = last_name => {
                return Err(Error::invalid(format!(
                    "line {number}, {}, may be a color or the name of the next one; remove it, or write its color as the others are",
                    quoted(name)
                )));
            }
            Line::Numbers(_) if let Some((number, header)) = other_header => {
                return Err(Error::invalid(format!(
                    "line {number}, {}, names other numbers than red, green and blue; write each color as in hsl(197 37% 24%), or in hex",
                    quoted(header)
                )));
            }
            Line::Numbers(numbers) => colors
                .extend(of_numbers(&numbers, full).ok_or_else(|| at_line(number, no_color(line)))?),
            Line::Colors(more) => colors.extend(more),
            Line::Names(more) => {
                colors.extend(more);
                last_name = Some((number, line));
            }
            Line::Comment => {}
            Line::Text if colors.is_empty() => {
                first_title.get_or_insert((number, line));
                if names_other_parts(line) {
                    other_header.get_or_insert((number, line));
                }
            }
            Line::Text => return Err(at_line(number, no_color(line))),
        }
    }
    if colors.is_empty() {
        return Err(Error::invalid(format!("no line of the file is a color; {FORM}")));
    }
    let note = |(number, title): (usize, &str)| {
        format!("skipped line {number} of the palette, {}", quoted(title))
    };
    Ok((colors, first_title.map(note)))
}

fn at_line(number: usize, error: Error) -> Error {
    error.within(format_args!("line {number}"))
}

fn no_color(line: &str) -> Error {
    Error::invalid(format!("{} is not a color; {FORM}", quoted(line)))
}

/// Without the comments of CSS and of scripts, and with the same number of lines.
fn without_remarks(text: &str) -> String {
    let mut pieces = text.split("/*");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (remark, rest) = piece.split_once("*/").unwrap_or((piece, ""));
        plain.extend(remark.matches('\n'));
        plain += rest;
    }
    let code = |line: &str| {
        let line = format!(" {} ", line.replace('\t', " \t"));
        let end = [" //", ";//", " # "].iter().filter_map(|start| line.find(start)).min();
        // R's `c("#264653")` is no function of a color.
        line[..end.unwrap_or(line.len())].replace("(\"", " \"").replace("('", " '") + "\n"
    };
    plain.lines().map(code).collect()
}

fn words(line: &str) -> Vec<&str> {
    parts(line, |c| c.is_whitespace() || ",;:|=\"'`[]{}<>".contains(c))
}

/// Whether a header has columns such as `h,s,l` or `b,g,r`.
fn names_other_parts(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    let is_part = |word: &&str| {
        word.len() == 1 || ["red", "green", "blue", "hue", "saturation", "lightness"].contains(word)
    };
    let words = words(&header).into_iter().map(|word| word.trim_end_matches('*'));
    let initials: String = words.filter(is_part).filter_map(|word| word.chars().next()).collect();
    initials.len() >= 3 && initials != "rgb"
}

/// `None` unless each is from 0 to `full`, and whole if that is 255.
fn of_numbers(numbers: &[f32], full: f32) -> Option<Vec<Color>> {
    let byte = |number: f32| {
        let is_valid = (0.0..=full).contains(&number) && (full == 1.0 || number.fract() == 0.0);
        is_valid.then(|| (number * 255.0 / full).round() as u8)
    };
    let color =
        |&[red, green, blue]: &[f32; 3]| Some(Color::rgb(byte(red)?, byte(green)?, byte(blue)?));
    numbers.as_chunks().0.iter().map(color).collect()
}

/// Red, green and blue, and then a name, which may be anything.
fn gimp_line(line: &str) -> Result<Line> {
    let words = words(line);
    let is_header = |word: &str| {
        ["gimp", "name", "columns", "channels"].iter().any(|key| word.eq_ignore_ascii_case(key))
    };
    match words.first() {
        Some(first) if first.starts_with(|c: char| c.is_ascii_digit()) => {
            let numbers: Vec<f32> =
                words.iter().take(3).map_while(|word| word.parse().ok()).collect();
            if numbers.len() == 3 { Ok(Line::Numbers(numbers)) } else { Err(no_color(line)) }
        }
        Some(first) if !first.starts_with('#') && !is_header(first) => Ok(Line::Text),
        _ => Ok(Line::Comment),
    }
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

/// Whether `word` is meant as a color by its `#` or its function, even if it is mistyped.
fn is_marked(word: &str) -> bool {
    let is_function =
        |name: &&str| word.to_ascii_lowercase().starts_with(name) && word.ends_with(')');
    match word.strip_prefix('#') {
        Some(digits) => is_hex(digits, 6) || is_hex(digits, 3) || has_digit(digits),
        None => COLOR_FUNCTIONS.iter().any(is_function) && has_digit(word),
    }
}

/// Colors in the surest spelling that the line has. The rest of it is their names.
fn any_line(line: &str) -> Result<Line> {
    if line.starts_with("; ") || line.starts_with("</") || !line.contains(char::is_alphanumeric) {
        return Ok(Line::Comment);
    }
    if let Some(colors) = joined_by_hyphens(line.trim_matches(['"', ',', ';'])) {
        return Ok(Line::Colors(colors));
    }
    let words = words(line);
    let is_bare: fn(&str) -> bool = |word| is_hex(word.trim_start_matches("0x"), 6);
    for is_color in [is_marked, is_bare] {
        let colors: Vec<&str> = words.iter().copied().filter(|word| is_color(word)).collect();
        let may_be_number = |word: &&&str| word.len() < 6 && word[1..].parse::<u32>().is_ok();
        if let Some(number) =
            colors.iter().find(may_be_number).filter(|_| (2..words.len()).contains(&colors.len()))
        {
            return Err(Error::invalid(format!(
                "{} may be a color or an ink's number; write a color with six digits, and a number without `#`",
                quoted(number)
            )));
        }
        if !colors.is_empty() {
            return colors.into_iter().map(str::parse).collect::<Result<_>>().map(Line::Colors);
        }
    }
    let numbers: Vec<f32> = words.iter().filter_map(|word| word.parse().ok()).collect();
    // A nested list may have several colors on its line.
    let inner_lists = line.trim_end_matches([']', ',']).split("],").count();
    if numbers.len() == 3 * inner_lists {
        return Ok(Line::Numbers(numbers));
    }
    // Eight digits may begin or end with the opacity, and a spreadsheet drops the first zeros of six.
    let may_be_hex = |word: &&str| word.len() <= 8 && has_digit(word);
    // A row of a table with a damaged color is no title, even at the top.
    let is_number = |field: &str| has_digit(field) && field.chars().all(|c| c.is_ascii_hexdigit());
    let has_numbered_field =
        line.split([',', ';', '\t', '|']).skip(1).map(str::trim).any(is_number);
    if numbers.len() > 3
        || words.iter().all(may_be_hex)
        || (has_numbered_field && !line.starts_with('#'))
    {
        return Err(no_color(line));
    }
    match list(&line.replace(['\t', '|'], ",")) {
        Ok(colors) => Ok(Line::Names(colors)),
        Err(_) if line.starts_with('#') => Ok(Line::Comment),
        Err(_) => Ok(Line::Text),
    }
}
