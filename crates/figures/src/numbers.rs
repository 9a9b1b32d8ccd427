//! Numbers and names as they are read on a chart.

use matinee_engine::words::grouped;

/// For a figure that cannot be worked out, such as the mean of nothing.
const NO_NUMBER: &str = "–";

/// With at most `decimals` decimals, and thousands set apart.
pub fn rounded(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return NO_NUMBER.into();
    }
    let text = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let fraction = fraction.trim_end_matches('0');
    let sign = if value < 0.0 && (whole != "0" || !fraction.is_empty()) { "−" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{}{point}{fraction}", grouped(whole.parse().unwrap_or(u64::MAX)))
}

/// With just this many decimals, so that numbers line up.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = rounded(value, decimals);
    match text.split_once('.') {
        _ if decimals == 0 || !value.is_finite() => text,
        Some((whole, fraction)) => format!("{whole}.{fraction:0<decimals$}"),
        None => format!("{text}.{:0<decimals$}", ""),
    }
}

/// Short enough for an axis: "25k", "1.5M".
pub fn brief(value: f64) -> String {
    match value.abs() {
        1e6..f64::INFINITY => format!("{}M", rounded(value / 1e6, 2)),
        1e3..1e6 => format!("{}k", rounded(value / 1e3, 2)),
        _ => rounded(value, 4),
    }
}

/// With at most this many letters, the last of which may be an ellipsis.
pub fn shortened(name: &str, most: usize) -> String {
    if name.chars().count() <= most {
        return name.into();
    }
    format!("{}…", name.chars().take(most - 1).collect::<String>().trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_naturally() {
        assert_eq!([100_004.0, 0.86449, -0.25, -0.00001].map(|it| rounded(it, 3)), ["100,004", "0.864", "−0.25", "0"]);
        assert_eq!([1200.0, 0.5, -0.001].map(|it| fixed(it, 2)), ["1,200.00", "0.50", "0.00"]);
        assert_eq!([25_000.0, 1.5e6, 0.1 + 0.2].map(brief), ["25k", "1.5M", "0.3"]);
    }

    #[test]
    fn what_is_no_number_is_a_dash() {
        for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            assert_eq!([rounded(value, 2), fixed(value, 2), brief(value)], [NO_NUMBER; 3]);
        }
    }
}
