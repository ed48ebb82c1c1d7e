//! Counts are held by their remainders, which add without carries and take the same room on a board
//! of any length. The Chinese remainder theorem gives the numbers back.

use num_bigint::BigUint;

/// Each modulus is just under `2^MODULUS_BITS`, so that the sum of two remainders fits in 64 bits.
const MODULUS_BITS: u64 = 63;

#[derive(Debug)]
pub(super) struct Moduli {
    /// No two have a common factor.
    pub list: Vec<u64>,
    /// For each, the inverse of the product of those before it.
    inverses: Vec<u64>,
}

impl Moduli {
    /// How many it takes for numbers of up to that many bits.
    pub(super) fn count_for(bits: u64) -> usize {
        (bits / MODULUS_BITS + 1) as usize
    }

    pub(super) fn for_bits(bits: u64) -> Self {
        let (mut list, mut inverses) = (Vec::new(), Vec::new());
        for modulus in (1..1u64 << MODULUS_BITS).rev().step_by(2) {
            if list.len() == Self::count_for(bits) {
                break;
            }
            let product = list.iter().fold(1, |product, &other| times(product, other, modulus));
            if let Some(inverse) = BigUint::from(product).modinv(&modulus.into()) {
                list.push(modulus);
                inverses.push(lowest_word(&inverse));
            }
        }
        Self { list, inverses }
    }

    pub(super) fn only(modulus: u64) -> Self {
        Self { list: vec![modulus], inverses: vec![1] }
    }

    /// The least number that leaves these remainders.
    pub(super) fn number(&self, remainders: impl Iterator<Item = u64>) -> BigUint {
        let (mut number, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        for ((remainder, &modulus), &inverse) in remainders.zip(&self.list).zip(&self.inverses) {
            let lacking = remainder + modulus - lowest_word(&(&number % modulus));
            number += &product * times(lacking, inverse, modulus);
            product *= modulus;
        }
        number
    }
}

pub(super) fn lowest_word(number: &BigUint) -> u64 {
    number.iter_u64_digits().next().unwrap_or(0)
}

#[inline]
pub(super) fn plus(a: u64, b: u64, modulus: u64) -> u64 {
    let sum = a.wrapping_add(b);
    sum.min(sum.wrapping_sub(modulus))
}

fn times(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The sum of the products of `pairs`.
pub(super) fn sum_of_products(pairs: impl Iterator<Item = (u64, u64)>, modulus: u64) -> u64 {
    // The high and the low words are summed apart, so that there is one division in all.
    let (mut high, mut low) = (0u128, 0u128);
    for (a, b) in pairs {
        let product = u128::from(a) * u128::from(b);
        high = high.wrapping_add(product >> 64);
        low = low.wrapping_add(u128::from(product as u64));
    }
    let modulus = u128::from(modulus);
    ((((high % modulus) << 64) + low % modulus) % modulus) as u64
}
