//! Floats as `Float.toString` and `Double.toString` print them in Java 19 and later.

use std::fmt::LowerExp;
use std::io::Write;
use std::str::FromStr;

use crate::Result;

pub fn write_float<T>(value: T, out: &mut Vec<u8>) -> Result<()>
where
    T: Copy + PartialEq + LowerExp + FromStr,
{
    let text = closest_of_shortest(value);
    let magnitude = text.trim_start_matches('-');
    let sign = &text[..text.len() - magnitude.len()];
    let Some((mantissa, exponent)) = magnitude.split_once('e') else {
        return Ok(write!(out, "{sign}{}", magnitude.replace("inf", "Infinity"))?);
    };
    let (digits, exponent) = (mantissa.replace('.', ""), exponent.parse::<i32>()?);
    let (digits, whole_digits, suffix) = match exponent {
        -3..0 => ("0".repeat(exponent.unsigned_abs() as usize) + &digits, 1, String::new()),
        0..7 => (digits + "0000000", exponent as usize + 1, String::new()),
        _ => (digits, 1, format!("E{exponent}")),
    };
    let (whole, fraction) = digits.split_at(whole_digits);
    Ok(write!(out, "{sign}{whole}.{:0<1}{suffix}", fraction.trim_end_matches('0'))?)
}

/// Rust finds the fewest digits too, but Java takes at least two, and the even digit in a tie.
fn closest_of_shortest<T: Copy + PartialEq + LowerExp + FromStr>(value: T) -> String {
    let shortest = format!("{value:e}");
    let digits = shortest.bytes().take_while(|&byte| byte != b'e').filter(u8::is_ascii_digit);
    let closest = format!("{value:.*e}", digits.count().max(2) - 1);
    if closest.parse().ok() == Some(value) { closest } else { shortest }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed<T: Copy + PartialEq + LowerExp + FromStr>(values: &[T]) -> String {
        let mut out = Vec::new();
        for &value in values {
            write_float(value, &mut out).unwrap();
            out.push(b' ');
        }
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn prints_as_java_does() {
        assert_eq!(
            printed(&[0.0, -0.0, 100.0, -1.5, 0.001, 0.000_999, 9_999_999.5, 1e7, 2e23, 0.1 + 0.2]),
            "0.0 -0.0 100.0 -1.5 0.001 9.99E-4 9999999.5 1.0E7 2.0E23 0.30000000000000004 "
        );
        assert_eq!(
            printed(&[5e-324, f64::MAX, f64::NEG_INFINITY, f64::INFINITY, -f64::NAN]),
            "4.9E-324 1.7976931348623157E308 -Infinity Infinity NaN "
        );
        assert_eq!(
            printed(&[0.1f32, 1e-45, 1_048_576.0 + 0.25, f32::MAX]),
            "0.1 1.4E-45 1048576.2 3.4028235E38 "
        );
    }
}
