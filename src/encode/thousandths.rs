//! The numbers of paths, which make up most of a vector file.

/// `value` in thousandths, rounded. `f64::round` would be a call to the math library.
#[inline]
pub(super) fn of(value: f64) -> i64 {
    (value * 1000.0 + 0.5f64.copysign(value)) as i64
}

/// Appends so many `thousandths` in the fewest characters, such as `12`, `.5` or `-1.025`.
#[inline]
pub(super) fn push(text: &mut String, thousandths: i64) {
    let digit = |value: u64| char::from(b'0' + (value % 10) as u8);
    if thousandths < 0 {
        text.push('-');
    }
    let (whole, mut part) = (thousandths.unsigned_abs() / 1000, thousandths.unsigned_abs() % 1000);
    match whole {
        0 if part > 0 => {}
        0..10 => text.push(digit(whole)),
        10..100 => {
            text.push(digit(whole / 10));
            text.push(digit(whole));
        }
        _ => text.push_str(itoa::Buffer::new().format(whole)),
    }
    if part > 0 {
        text.push('.');
    }
    while part > 0 {
        text.push(digit(part / 100));
        part = part % 100 * 10;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_reads_back_rounded_and_has_no_needless_zero() {
        for value in (-120_000..120_000).step_by(7).map(|at| f64::from(at) / 997.0) {
            let mut text = String::new();
            push(&mut text, of(value));
            assert_eq!(text.parse(), format!("{value:.3}").parse::<f64>(), "{value}");
            let has_needless_zero = text.contains('.')
                && text.trim_start_matches('-').trim_matches('0') != text.trim_start_matches('-');
            assert!(!has_needless_zero && text != "-0", "{text}");
        }
    }
}
