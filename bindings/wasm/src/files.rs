//! Any number of files in one argument.

use triomino::Memory;

/// `packed` is empty, or it is a line of JSON that lists each file's name and length, as in
/// `[["logo.svg", 312]]`, and then their contents in that order.
pub fn unpack(packed: &[u8]) -> Result<Memory, String> {
    let Some(end) = packed.iter().position(|&byte| byte == b'\n') else { return Ok(Memory::new()) };
    let list: Vec<(String, usize)> = serde_json::from_slice(&packed[..end])
        .map_err(|error| format!("cannot read the list of files: {error}"))?;
    let mut rest = &packed[end + 1..];
    list.into_iter().try_fold(Memory::new(), |memory, (name, length)| {
        let content = rest.split_off(..length).ok_or_else(|| format!("{name} was cut short"))?;
        Ok(memory.with_file(name, content))
    })
}
