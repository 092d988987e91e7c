//! Names for people, made from ids.

/// The name of an entry that sets none: `big_gun` gives "Big Gun".
pub fn title_case(id: &str) -> String {
    id.split('_').map(capitalised).collect::<Vec<_>>().join(" ")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
