//! lishogi's links to a position. The position is in the link's own text, and nothing is fetched.

use percent_encoding::percent_decode_str;

use crate::error::{Complaint, Error, Result};

const HOST: &str = "lishogi.org";
/// The pages whose paths go on with a position.
const PAGES: [&str; 2] = ["analysis", "editor"];
/// What a link calls ordinary shogi: by name in a path, and by number in a query.
const STANDARD: [&str; 3] = ["standard", "fromPosition", "1"];

/// Whether some text is a web address, which [`Records`](crate::Records) reads if it is lishogi's link to a position.
///
/// ```
/// use yomisuji_record::{Record, is_link};
///
/// let link = "https://lishogi.org/editor/4k4/9/4P4/9/9/9/9/9/K8_b_G_1";
/// assert!(is_link(link) && !is_link("lishogi.kif"));
/// assert_eq!(link.parse::<Record>()?.start().to_sfen(), "4k4/9/4P4/9/9/9/9/9/K8 b G 1");
/// # Ok::<(), yomisuji_record::Error>(())
/// ```
pub fn is_link(text: &str) -> bool {
    address(text).is_some()
}

/// A link without its scheme, and without the brackets or quotes that mail and chat put around it.
fn address(text: &str) -> Option<&str> {
    let text = text.trim().trim_matches(['<', '>', '"']);
    let after = |scheme: &str| {
        text.split_at_checked(scheme.len()).filter(|parts| parts.0.eq_ignore_ascii_case(scheme))
    };
    match after("https://").or_else(|| after("http://")) {
        Some((_, rest)) => Some(rest),
        None => {
            text.strip_prefix("www.").unwrap_or(text).strip_prefix(HOST)?.starts_with('/').then_some(text)
        }
    }
}

/// The position of a link, and its moves, as USI writes them.
pub(crate) fn to_usi(link: &str) -> Result<String> {
    let no_position = || Error::syntax(link, Complaint::LinkWithoutPosition);
    let address = address(link).and_then(|address| address.split('#').next()).ok_or_else(no_position)?;
    let (address, query) = address.split_once('?').unwrap_or((address, ""));
    let (host, path) = address.split_once('/').unwrap_or((address, ""));
    if !format!(".{}", host.to_ascii_lowercase()).ends_with(&format!(".{HOST}")) {
        return Err(no_position());
    }
    let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let path = decode(path);
    let (variant, in_path) = split_path(&path);
    if let Some(variant) = variant.or(parameter("variant")).filter(|variant| !STANDARD.contains(variant)) {
        return Err(Error::syntax(variant, Complaint::Variant));
    }
    let in_query = parameter("sfen").or(parameter("fen")).map(|sfen| {
        // A plus sign marks a promoted piece, unless a form has used it for the spaces.
        let has_spaces = sfen.contains(['_', ' ']) || sfen.contains("%20");
        if has_spaces { decode(sfen) } else { decode(&sfen.replace('+', " ")) }
    });
    let sfen = in_path.or(in_query.as_deref()).unwrap_or_default();
    let moves = decode(parameter("moves").unwrap_or_default());
    // lishogi lets the later fields of an SFEN be left out.
    let start = match sfen.split_whitespace().count() {
        0 if moves.is_empty() => return Err(no_position()),
        0 => "startpos".to_owned(),
        1 => format!("sfen {sfen} b -"),
        2 => format!("sfen {sfen} -"),
        _ => format!("sfen {sfen}"),
    };
    Ok(format!("{start} moves {moves}"))
}

/// lishogi writes a space as an underscore.
fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().replace('_', " ")
}

/// The variant and the SFEN of `analysis/standard/…`, each if it is there.
fn split_path(path: &str) -> (Option<&str>, Option<&str>) {
    let rest = PAGES.iter().find_map(|page| path.strip_prefix(page)?.strip_prefix('/')).unwrap_or_default();
    let (first, after) = rest.split_once('/').unwrap_or((rest, ""));
    let is_variant = STANDARD[..2].contains(&first) || first.ends_with("shogi") || first == "dobutsu";
    let sfen = if is_variant { after } else { rest }.trim_end_matches('/');
    (is_variant.then_some(first), sfen.contains('/').then_some(sfen))
}
