//! Text as LaTeX code that prints it as it is.

use crate::scene::Text;
use crate::text::{FaceSource, Span};

/// Text is set by LaTeX, in the document's font. What that cannot do, a user's font or
/// spaced letters or characters beyond Western European ones, is drawn as outlines.
pub(super) fn as_latex(Text { line, .. }: &Text) -> Option<String> {
    let is_ordinary = line.tracking == 0.0
        && line.glyphs.iter().all(|glyph| glyph.face.source != FaceSource::Chosen);
    let span_code = |span: &Span| match span {
        Span::Prose(prose) => escape(prose),
        // The formula has been checked, and has nothing but symbols and harmless commands.
        Span::Math(source) => source.is_ascii().then(|| format!("${source}$")),
    };
    match &line.math {
        _ if !is_ordinary => None,
        Some(math) => math
            .spans
            .iter()
            .map(span_code)
            .collect::<Option<Vec<_>>>()
            .map(|codes| codes.join("{}")),
        None => escape(&line.text),
    }
}

/// LaTeX that prints `text` as it is, with any font encoding and no package; `None` if there is none.
fn escape(text: &str) -> Option<String> {
    let mut code = String::new();
    for c in text.chars() {
        code += &match c {
            '#' | '%' | '&' => format!("\\{c}"),
            // `\$` may call for a font that exists only as a bitmap.
            '$' => "{\\char36}".to_owned(),
            // Only typewriter type has these in every encoding.
            '\\' | '_' | '{' | '}' | '"' | '^' | '~' => {
                format!("{{\\ttfamily\\char{}}}", u32::from(c))
            }
            '<' => "\\textless{}".to_owned(),
            '>' => "\\textgreater{}".to_owned(),
            '|' => "\\textbar{}".to_owned(),
            // These would form ligatures with what follows.
            '-' | '\'' | '`' | ',' | '!' | '?' => format!("{c}{{}}"),
            ' ' if code.is_empty() || code.ends_with(' ') => "\\ ".to_owned(),
            '\u{a0}' => "\\nobreakspace{}".to_owned(),
            '×' => "$\\times$".to_owned(),
            '·' => "$\\cdot$".to_owned(),
            'Ð' | 'Þ' | 'ð' | 'þ' | '÷' => return None,
            ' '..='~' | 'À'..='ÿ' | '–' | '—' | '‘' | '’' | '“' | '”' => {
                c.to_string()
            }
            _ => return None,
        };
    }
    Some(code)
}
