//! The time that a move took. A clock that is set during a game can give a negative time, which counts as zero.

use crate::notation::scanner::Scanner;

/// The clock at a move, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Time {
    pub(crate) spent: Option<u32>,
    /// The mover's total, if the record gives it. Clocks round, so it need not be the sum.
    pub(crate) total: Option<u32>,
}

impl Time {
    /// Takes `( 0:12/00:01:05)`, as KIF and PSN write it. Either part may be missing, or be dashes.
    pub(crate) fn take(scanner: &mut Scanner) -> Option<Time> {
        scanner.attempt(|scanner| {
            scanner.eat(&['(', '（']).then_some(())?;
            let spent = duration(scanner);
            let has_slash = scanner.eat(&['/', '／']);
            let total = if has_slash { duration(scanner) } else { None };
            let is_time = has_slash || spent.is_some();
            (is_time && scanner.eat(&[')', '）'])).then_some(Time { spent, total })
        })
    }

    /// Reads CSA's seconds: `12`, or `12.345` since version 3. None at all is no time.
    pub(crate) fn from_seconds(text: &str) -> Option<Time> {
        if let Ok(seconds) = text.parse::<u32>() {
            return Some(Time { spent: Some(seconds.saturating_mul(1000)), total: None });
        }
        let spent = match text.trim_start() {
            "" => None,
            text => Some(millis(text.parse().ok().filter(|seconds: &f64| seconds.is_finite())?)),
        };
        Some(Time { spent, total: None })
    }
}

/// Seconds as milliseconds, within what a [`Time`] holds.
pub(crate) fn millis(seconds: f64) -> u32 {
    (seconds * 1000.0 + 0.5) as u32
}

/// Takes `m:s` or `h:m:s`, and gives its milliseconds. It also takes the `--:--` that stands for no time.
fn duration(scanner: &mut Scanner) -> Option<u32> {
    let (mut seconds, mut fields, mut is_negative) = (Some(0_u32), 0, false);
    while fields == 0 || scanner.eat(&[':', '：']) {
        while let Some(c) = scanner.take(|c| (c == '-' || c.is_whitespace()).then_some(c)) {
            is_negative |= c == '-';
        }
        let field = scanner.number();
        seconds = seconds.zip(field).map(|(seconds, field)| seconds.saturating_mul(60).saturating_add(field));
        fields += 1;
    }
    let decimals = if scanner.eat(&['.']) { scanner.take_while(|c| c.is_ascii_digit()) } else { "" };
    let fraction =
        decimals.bytes().zip([100, 10, 1]).map(|(digit, unit)| u32::from(digit - b'0') * unit).sum();
    scanner.skip_spaces();
    let millis = seconds?.saturating_mul(1000).saturating_add(fraction);
    matches!(fields, 2 | 3).then_some(if is_negative { 0 } else { millis })
}
