//! Names as people write them: in other notations, and misspelt.

/// Of a name that is worth suggesting.
const CLOSE: f64 = 0.6;
const MOST_SUGGESTED: usize = 3;
const MOST_LISTED: usize = 12;

/// `pad#2` as `pad` and 2.
pub fn split_ordinal(address: &str) -> (&str, Option<usize>) {
    let split = address.rsplit_once('#').and_then(|(path, digits)| Some((path, Some(digits.parse().ok()?))));
    split.unwrap_or((address, None))
}

/// What `Cart#total`, `Cart::total`, `Cart.prototype.total()` or `(*Cart).total` may stand for.
pub fn dotted_forms(address: &str) -> Vec<String> {
    if address.contains(['"', '\'', '`', '[']) {
        return Vec::new();
    }
    let (path, ordinal) = address.split_at(split_ordinal(address).0.len());
    let path = path.strip_suffix("()").unwrap_or(path);
    let path = path.strip_prefix('(').map_or(path.to_owned(), |rest| rest.trim_start_matches('*').replacen(')', "", 1));
    let path = [".prototype.", "::", "->"].iter().fold(path, |path, mark| path.replace(mark, "."));
    // A private name of JavaScript has the mark as its own.
    let forms = match path.rsplit_once('#').filter(|(owner, _)| !owner.is_empty() && !owner.ends_with('.')) {
        Some((owner, name)) => vec![format!("{owner}.{name}"), format!("{owner}.#{name}")],
        None => vec![path],
    };
    forms.into_iter().map(|form| form + ordinal).filter(|form| form != address).collect()
}

/// From 0 to 1. A path is as close as its last name, and one name that holds the other is close.
pub fn likeness(wanted: &str, known: &str) -> f64 {
    let plain = |text: &str| -> String {
        let end = text.chars().rev().filter(|it| !"\"_".contains(*it)).take(160).collect::<Vec<_>>();
        end.into_iter().rev().flat_map(char::to_lowercase).collect()
    };
    let last = |path: &str| path.rsplit(['.', '#', ':']).next().unwrap_or_default().to_owned();
    let (wanted, known) = (plain(wanted), plain(known));
    let (a, b) = (last(&wanted), last(&known));
    let is_part = a.len().min(b.len()) >= 4 && (a.contains(&b) || b.contains(&a));
    let of_names = strsim::normalized_damerau_levenshtein(&a, &b).max(if is_part { CLOSE } else { 0.0 });
    // The owners only settle ties, or every member of one class would be close to every other.
    of_names + strsim::normalized_damerau_levenshtein(&wanted, &known) / 100.0
}

/// The sentences for a name that is not there. `ranked` has the likenesses, highest first.
pub fn suggestion(ranked: &[(f64, String)]) -> String {
    let mut names = ranked.iter().map(|(likeness, name)| (*likeness, crate::shorten(name, 160))).peekable();
    let close = std::iter::from_fn(|| names.next_if(|(likeness, _)| *likeness >= CLOSE)).take(MOST_SUGGESTED);
    let close: Vec<String> = close.map(|(_, name)| format!("`{name}`")).collect();
    let mut others: Vec<String> = names.take(MOST_LISTED).map(|(_, name)| name).collect();
    others.sort();
    let more = ranked.len() - close.len() - others.len();
    let guess =
        if close.is_empty() { "No name is close.".to_owned() } else { format!("Did you mean {}?", close.join(" or ")) };
    match (others.is_empty(), more) {
        (true, _) => guess,
        (_, 0) => format!("{guess} Others here: {}.", others.join(", ")),
        _ => format!("{guess} Others here: {}, and {more} more (see outline).", others.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_notations_become_dots() {
        for given in ["Cart::total", "Cart.prototype.total", "Cart.total()", "(*Cart).total", "Cart->total"] {
            assert_eq!(dotted_forms(given), ["Cart.total"]);
        }
        assert_eq!(dotted_forms("Cart#add#2"), ["Cart.add#2", "Cart.#add#2"]);
        for own in ["Cart.total", "pad#2", "Cart.#secret", "#secret", "describe(\"a::b\")"] {
            assert!(dotted_forms(own).is_empty(), "{own}");
        }
    }

    #[test]
    fn a_shared_owner_makes_no_name_close() {
        assert!(likeness("ShoppingCart.totl", "ShoppingCart.total") >= CLOSE);
        assert!(likeness("ShoppingCart.add", "ShoppingCart.total") < CLOSE);
    }
}
