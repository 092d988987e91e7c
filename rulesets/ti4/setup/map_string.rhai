// Splits a community map string into one word for each position, the centre first.
// "{42} 05,19" gives ["42", "5", "19"]. `centres` are the words for the usual centre, the usual one first.
fn map_words(text, centres) {
    for separator in [",", ";", "|", "[", "]", "\"", "'", "\t", "\r", "\n", "\u00a0"] {
        text.replace(separator, " ");
    }
    text.replace("}", "} ");
    let words = text.split(" ").filter(|word| word != "");

    let has_centre = false;
    if words.len() > 0 && words[0].starts_with("{") && words[0].ends_with("}") {
        words[0] = words[0].sub_string(1, words[0].len() - 2);
        has_centre = true;
    }
    let tidied = [];
    for word in words {
        tidied.push(tidy_word(word));
    }

    // Some tools list the centre with no braces. It then comes first, or the string is one word longer than its rings.
    let whole_board = tidied.len() == 37 || tidied.len() == 61;
    for centre in centres {
        if tidied.len() > 0 && (tidied[0] == centre || (whole_board && tidied.contains(centre))) {
            has_centre = true;
        }
    }
    if !has_centre {
        tidied.insert(0, centres[0]);
    }
    tidied
}

// One spelling for what tools write in several: "87a:120" and "87A-2" lose their signs, a green back is a home, and
// a minus sign or a dash before 1 is a gap.
fn tidy_word(word) {
    word = word.to_upper();
    if word == "0G" || word == "H" || word == "HS" {
        return "0";
    }
    if word == "-1" || word == "\u22121" || word == "\u20131" {
        return "-1";
    }
    for side in ["A", "B"] {
        word.replace(side + ":", side);
        word.replace(side + "-", side);
    }
    while word.len() > 1 && word.starts_with("0") && "0123456789".contains(word.sub_string(1, 1)) {
        word = word.sub_string(1);
    }
    word
}

// The number that a word starts with, or -1.
fn leading_number(word) {
    let number = -1;
    for index in 0..min(word.len(), 6) {
        let digit = "0123456789".index_of(word.sub_string(index, 1));
        if digit < 0 {
            break;
        }
        number = max(number, 0) * 10 + digit;
    }
    number
}
