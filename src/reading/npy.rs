//! Reads the two-dimensional arrays that `numpy.save` writes.

use std::io::{self, BufReader, Read};

use super::check_size;
use crate::error::{Error, Result};
use crate::tiling::{Label, LabelGrid, LabelNames, Window};
use crate::words::quoted;

pub(super) fn read_npy(input: impl Read) -> Result<LabelGrid> {
    let mut input = BufReader::new(input);
    let mut take = |buffer: &mut [u8]| {
        input.read_exact(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                Error::invalid("the .npy file was cut short; save it again")
            }
            _ => error.into(),
        })
    };
    let (mut magic, mut length) = ([0; 8], [0; 4]);
    take(&mut magic)?;
    take(&mut length[..if magic[6] == 1 { 2 } else { 4 }])?;
    let mut header = vec![0; u32::from_le_bytes(length).min(1 << 16) as usize];
    take(&mut header)?;
    let header = String::from_utf8_lossy(&header);
    let (Some(element), Some([rows, cols])) = (Element::parse(&header), shape(&header)) else {
        return Err(Error::invalid(format!(
            "the .npy file is not a two-dimensional array of numbers or short strings: {}; save it with numpy.save(name, board.squeeze().astype(int))",
            quoted(header.trim())
        )));
    };
    check_size(rows, cols)?;
    let (rows, cols) = (rows as usize, cols as usize);
    let by_column = member(&header, "fortran_order").is_some_and(|value| value.starts_with("True"));
    let (mut names, mut labels, mut bytes) =
        (LabelNames::default(), vec![Label::BLANK; rows * cols], vec![0; element.bytes]);
    for index in 0..rows * cols {
        take(&mut bytes)?;
        labels[if by_column { index % rows * cols + index / rows } else { index }] =
            element.label(&bytes, &mut names);
    }
    Ok(LabelGrid {
        extent: Window::whole(rows as u32, cols as u32),
        labels,
        names,
        ragged: Vec::new(),
    })
}

/// The text after `'key':` in the header, which is a Python dictionary.
fn member<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(header.split_once(key)?.1.split_once(':')?.1.trim_start())
}

fn shape(header: &str) -> Option<[u64; 2]> {
    let (sizes, _) = member(header, "shape")?.strip_prefix('(')?.split_once(')')?;
    let sizes: Option<Vec<u64>> = sizes
        .trim_end()
        .trim_end_matches(',')
        .split(',')
        // Python 2 marks its long integers with an `L`.
        .map(|size| size.trim().trim_end_matches('L').parse().ok())
        .collect();
    sizes?.try_into().ok()
}

/// An array's type of element, such as `<i8`.
struct Element {
    big_endian: bool,
    kind: u8,
    bytes: usize,
}

impl Element {
    fn parse(header: &str) -> Option<Self> {
        let name = member(header, "descr")?.split(['\'', '"']).nth(1)?;
        let (&[order, kind], size) = (name.as_bytes().first_chunk()?, name.get(2..)?.parse().ok()?);
        let bytes = match (kind, size) {
            (b'b', 1) | (b'i' | b'u', 1 | 2 | 4 | 8) | (b'f', 2 | 4 | 8) | (b'S', 1..=64) => size,
            (b'U', 1..=64) => 4 * size,
            _ => return None,
        };
        Some(Self { big_endian: order == b'>', kind, bytes })
    }

    fn bits(&self, bytes: &[u8]) -> u64 {
        let append = |value: u64, byte: &u8| value << 8 | u64::from(*byte);
        if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        }
    }

    fn label(&self, bytes: &[u8], names: &mut LabelNames) -> Label {
        let text = match (self.kind, self.bytes) {
            (b'b' | b'u', _) => return names.label_number(self.bits(bytes) as i64),
            (b'i', size) => {
                return names
                    .label_number((self.bits(bytes) << (64 - 8 * size)) as i64 >> (64 - 8 * size));
            }
            (b'f', 2) => half::f16::from_bits(self.bits(bytes) as u16).to_string(),
            (b'f', 4) => f32::from_bits(self.bits(bytes) as u32).to_string(),
            (b'f', _) => f64::from_bits(self.bits(bytes)).to_string(),
            (b'S', _) => String::from_utf8_lossy(bytes).into_owned(),
            _ => {
                bytes.chunks(4).filter_map(|code| char::from_u32(self.bits(code) as u32)).collect()
            }
        };
        names.label(text.trim_matches(['\0', ' ']))
    }
}
