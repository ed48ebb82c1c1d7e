//! Text for the formats that hold only ASCII.

/// Characters beyond ASCII get the escapes of TOML, so the settings stay a template.
pub(super) fn ascii(text: &str) -> String {
    let escape = |c: char| match u32::from(c) {
        ..0x80 => c.to_string(),
        code @ ..0x1_0000 => format!("\\u{code:04X}"),
        code => format!("\\U{code:08X}"),
    };
    text.chars().map(escape).collect()
}
