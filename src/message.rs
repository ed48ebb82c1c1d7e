//! Sentences that name options, which each front end spells in its own way.
//!
//! In the text of a message, an option stands between angle quotes:
//!
//! | Written | Means |
//! |---|---|
//! | `‹level›`, `‹scheme=nested›` | The option, or the option with that value. The first of these is at fault. |
//! | `‹+crop›`, `‹+border=0›` | A remedy: give the option another value, or that value |
//! | `‹-labels›` | A remedy: leave the option out |

use std::fmt;

pub(crate) const OPENING: char = '‹';
pub(crate) const CLOSING: char = '›';

/// A change to one option that may mend a problem.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Give the option this value.
    Set {
        /// Its name, such as `font-size`.
        option: String,
        /// As text that the option takes.
        value: String,
    },
    /// Give the option a value, or another one. The message says what kind.
    Change {
        /// Its name.
        option: String,
    },
    /// Do without the option.
    LeaveOut {
        /// Its name.
        option: String,
    },
}

/// A sentence in which options are placeholders.
///
/// It prints with options as a template has them, such as `` `scheme = "plain"` ``.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Message(pub(crate) String);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Cause,
    Give,
    LeaveOut,
}

#[derive(Clone, Copy)]
struct Placeholder<'a> {
    role: Role,
    option: &'a str,
    value: Option<&'a str>,
}

impl<'a> Placeholder<'a> {
    /// The placeholder whose opening quote came just before `text`, and the text after it.
    fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let (inside, rest) = text.split_once(CLOSING)?;
        let (role, inside) = match inside.split_at_checked(1)? {
            ("+", inside) => (Role::Give, inside),
            ("-", inside) => (Role::LeaveOut, inside),
            _ => (Role::Cause, inside),
        };
        let (option, value) = match inside.split_once('=') {
            Some((option, value)) => (option, Some(value)),
            None => (inside, None),
        };
        let is_name =
            !option.is_empty() && option.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        is_name.then_some((Self { role, option, value }, rest))
    }
}

impl Message {
    /// The sentence, with each option as `spell` writes it from its name and any value.
    pub fn spelled(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        let mut parts = self.0.split(OPENING);
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match Placeholder::parse(part) {
                Some((Placeholder { option, value, .. }, rest)) => {
                    text += &spell(option, value);
                    text += rest;
                }
                None => {
                    text.push(OPENING);
                    text += part;
                }
            }
        }
        text
    }

    /// The changes to options that the sentence suggests, in its order.
    pub fn remedies(&self) -> Vec<Remedy> {
        let remedy = |Placeholder { role, option, value }: Placeholder<'_>| {
            let option = option.to_owned();
            match (role, value) {
                (Role::Cause, _) => None,
                (Role::Give, Some(value)) => Some(Remedy::Set { option, value: value.to_owned() }),
                (Role::Give, None) => Some(Remedy::Change { option }),
                (Role::LeaveOut, _) => Some(Remedy::LeaveOut { option }),
            }
        };
        self.placeholders().filter_map(remedy).collect()
    }

    /// The first option that is named as a cause.
    pub(crate) fn cause(&self) -> Option<&str> {
        self.placeholders().find(|found| found.role == Role::Cause).map(|found| found.option)
    }

    fn placeholders(&self) -> impl Iterator<Item = Placeholder<'_>> {
        self.0.split(OPENING).skip(1).filter_map(|part| Some(Placeholder::parse(part)?.0))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(as_key))
    }
}

/// A `main` that returns an error prints this, so it has no placeholders either.
impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string(), f)
    }
}

/// An option as a template or a figure file has it.
pub(crate) fn as_key(option: &str, value: Option<&str>) -> String {
    match value {
        None => format!("`{option}`"),
        Some(value) if matches!(value, "true" | "false") || value.parse::<u32>().is_ok() => {
            format!("`{option} = {value}`")
        }
        Some(value) => format!("`{option} = {}`", serde_json::Value::from(value)),
    }
}
