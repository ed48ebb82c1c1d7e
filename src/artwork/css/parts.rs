//! CSS as a tree of tokens. This is the only file that runs `cssparser`.

use cssparser::{ParseError, Parser, Token};

/// A token, or a function or a block with all that is in it.
pub(super) struct Part<'a> {
    pub token: Token<'a>,
    /// As it was written.
    pub text: &'a str,
    pub inner: Vec<Part<'a>>,
}

/// Without its comments.
pub(super) fn parse(css: &str) -> Vec<Part<'_>> {
    parts_of(&mut Parser::new(css))
}

fn parts_of<'a>(parser: &mut Parser<'a>) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    loop {
        let start = parser.position();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else {
            return parts;
        };
        let inner = match token {
            Token::Comment(_) | Token::CDO | Token::CDC => continue,
            Token::Function(_)
            | Token::ParenthesisBlock
            | Token::SquareBracketBlock
            | Token::CurlyBracketBlock => parser
                .parse_nested_block(|inner| Ok::<_, ParseError<()>>(parts_of(inner)))
                .unwrap_or_default(),
            _ => Vec::new(),
        };
        parts.push(Part { token, text: parser.slice_from(start), inner });
    }
}

impl Part<'_> {
    /// The name of a function, in lower case.
    pub(super) fn function(&self) -> Option<String> {
        match &self.token {
            Token::Function(name) => Some(name.to_ascii_lowercase()),
            _ => None,
        }
    }

    /// What `url(...)` points at, with quotes or without.
    pub(super) fn url(&self) -> Option<&str> {
        match (&self.token, words(&self.inner).first().map(|part| &part.token)) {
            (Token::UnquotedUrl(url), _) => Some(url),
            (Token::Function(name), Some(Token::QuotedString(url)))
                if name.eq_ignore_ascii_case("url") =>
            {
                Some(url)
            }
            _ => None,
        }
    }
}

pub(super) fn text_of(parts: &[Part<'_>]) -> String {
    parts.iter().map(|part| part.text).collect::<String>().trim().to_owned()
}

/// All but the spaces.
pub(super) fn words<'a, 'b>(parts: &'a [Part<'b>]) -> Vec<&'a Part<'b>> {
    parts.iter().filter(|part| !matches!(part.token, Token::WhiteSpace(_))).collect()
}

pub(super) fn between_commas<'a, 'b>(parts: &'a [Part<'b>]) -> Vec<&'a [Part<'b>]> {
    parts.split(|part| part.token == Token::Comma).collect()
}

#[derive(Clone)]
pub(super) struct Declaration {
    /// In lower case, unless it is a variable's.
    pub name: String,
    pub value: String,
    pub is_important: bool,
}

/// Those of a block or of a `style` attribute. Like a browser, it skips what is none.
pub(super) fn declarations(parts: &[Part<'_>]) -> Vec<Declaration> {
    let declaration = |parts: &[Part<'_>]| {
        let colon = parts.iter().position(|part| part.token == Token::Colon)?;
        let [Part { token: Token::Ident(name), .. }] = words(&parts[..colon])[..] else {
            return None;
        };
        let value = &parts[colon + 1..];
        let bang = value.iter().position(|part| part.token == Token::Delim('!'));
        Some(Declaration {
            name: if name.starts_with("--") { name.to_string() } else { name.to_ascii_lowercase() },
            value: text_of(&value[..bang.unwrap_or(value.len())]),
            is_important: bang.is_some(),
        })
    };
    parts.split(|part| part.token == Token::Semicolon).filter_map(declaration).collect()
}
