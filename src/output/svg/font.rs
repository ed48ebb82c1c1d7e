//! Embeds the glyphs that an SVG's text uses, so that browsers show it alike on every machine.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use skrifa::string::StringId;
use skrifa::{FontRef, Tag};
use subsetter::GlyphRemapper;

use crate::scene::{Face, Scene, Style, Text};

/// The `font-family` of a text. Editors that ignore embedded fonts look these names up.
pub(super) fn families(text: &Text) -> String {
    let own = text.line.glyphs.iter().find(|glyph| glyph.face.style.is_none());
    let own = own.map(|glyph| format!("'{}', ", glyph.face.name(StringId::FAMILY_NAME)));
    format!("{}Noto Sans, sans-serif", own.unwrap_or_default())
}

/// One `@font-face` rule for each face in use; `None` if there is no text.
pub(super) fn rules(scene: &Scene) -> Option<String> {
    let mut used: Vec<(&Arc<Face>, BTreeSet<char>)> = Vec::new();
    for line in scene.texts().map(|text| &text.line) {
        for glyph in &line.glyphs {
            let index = used
                .iter()
                .position(|(face, _)| Arc::ptr_eq(face, &glyph.face))
                .unwrap_or(used.len());
            if index == used.len() {
                used.push((&glyph.face, BTreeSet::new()));
            }
            used[index].1.extend(line.text[glyph.source.clone()].chars());
        }
    }
    let rule = |(face, characters): &(&Arc<Face>, BTreeSet<char>)| {
        let style = match face.style {
            Some(Style::Bold) => "font-weight:bold;",
            Some(Style::Italic) => "font-style:italic;",
            _ => "",
        };
        let ranges: Vec<String> =
            characters.iter().map(|&c| format!("U+{:X}", u32::from(c))).collect();
        let (family, data) =
            (face.name(StringId::FAMILY_NAME), STANDARD.encode(subset(face, characters)?));
        Some(format!(
            "@font-face{{font-family:'{family}';{style}unicode-range:{};src:url(data:font/ttf;base64,{data})}}",
            ranges.join(",")
        ))
    };
    (!used.is_empty()).then(|| used.iter().filter_map(rule).collect())
}

/// `subsetter` makes fonts for PDF, which have no character map and no OS/2 table. Browsers need both.
fn subset(face: &Face, characters: &BTreeSet<char>) -> Option<Vec<u8>> {
    let mut remapper = GlyphRemapper::new();
    let glyphs: Vec<(char, u16)> =
        characters.iter().filter_map(|&c| Some((c, remapper.remap(face.glyph(c)?)))).collect();
    let subset = subsetter::subset(face.data(), 0, &remapper).ok()?;
    let font = FontRef::new(&subset).ok()?;

    // One subtable: platform 3, encoding 10, format 12, with a group for each character.
    let count = glyphs.len() as u32;
    let header = [1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
    let cmap = words(
        header
            .into_iter()
            .chain(glyphs.iter().flat_map(|&(c, glyph)| [c.into(), c.into(), glyph.into()])),
    );

    let tags = font.table_directory().table_records().iter().map(|record| record.tag());
    let mut tables: BTreeMap<Tag, &[u8]> =
        tags.filter_map(|tag| Some((tag, font.table_data(tag)?.as_bytes()))).collect();
    let original = face.font();
    tables.extend([
        (Tag::new(b"cmap"), &cmap[..]),
        (Tag::new(b"OS/2"), original.table_data(Tag::new(b"OS/2"))?.as_bytes()),
    ]);
    Some(assemble(font.table_directory().sfnt_version(), &tables))
}

fn words(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}

/// A font file: the directory, then the tables, each padded to four bytes.
fn assemble(version: u32, tables: &BTreeMap<Tag, &[u8]>) -> Vec<u8> {
    let count = tables.len() as u32;
    let search = 16 << count.ilog2();
    let mut directory =
        words([version, count << 16 | search, count.ilog2() << 16 | (16 * count - search)]);
    let mut body = Vec::new();
    for (tag, data) in tables {
        let start = body.len();
        body.extend_from_slice(data);
        body.resize(body.len().next_multiple_of(4), 0);
        let checksum = body[start..]
            .as_chunks()
            .0
            .iter()
            .fold(0u32, |sum, word| sum.wrapping_add(u32::from_be_bytes(*word)));
        directory.extend(words([
            u32::from_be_bytes(tag.to_be_bytes()),
            checksum,
            12 + 16 * count + start as u32,
            data.len() as u32,
        ]));
    }
    [directory, body].concat()
}
