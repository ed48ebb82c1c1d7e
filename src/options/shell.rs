//! How each kind of shell takes an option's value word for word.

/// PowerShell takes each of these for a single quote.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shell {
    Posix,
    Pwsh,
}

impl Shell {
    /// A flag and its value, with a space or `=` as the `joint`.
    pub(super) fn join(self, flag: &str, joint: char, value: &str) -> String {
        // In PowerShell, a comma makes a list.
        let is_plain = |c: char| {
            c.is_ascii_alphanumeric() || ".:-_/%".contains(c) || (c == ',' && self == Self::Posix)
        };
        if !value.is_empty() && value.chars().all(is_plain) {
            return format!("{flag}{joint}{value}");
        }
        match self {
            Self::Posix => format!("{flag}{joint}{}", shell_escape::unix::escape(value.into())),
            // Windows PowerShell drops an empty word, and parts one at a quote within it.
            Self::Pwsh if value.is_empty() || joint == '=' => {
                quoted_for_powershell(&format!("{flag}={value}"))
            }
            Self::Pwsh => format!("{flag} {}", quoted_for_powershell(value)),
        }
    }
}

fn quoted_for_powershell(word: &str) -> String {
    let doubled = |c: char| std::iter::repeat_n(c, 1 + usize::from(SINGLE_QUOTES.contains(&c)));
    format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
}
