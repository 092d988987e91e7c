// Splits a community map string into one word for each position, the centre first.
// "{42} 05,19" gives ["42", "5", "19"]; without braces the centre is tile 18.
fn map_words(text) {
    for separator in [",", "\t", "\r", "\n"] {
        text.replace(separator, " ");
    }
    text.replace("}", "} ");
    let words = text.split(" ").filter(|word| word != "");

    if words.len() > 0 && words[0].starts_with("{") && words[0].ends_with("}") {
        words[0] = words[0].sub_string(1, words[0].len() - 2);
    } else {
        words.insert(0, "18");
    }

    let tidied = [];
    for word in words {
        tidied.push(without_padding(word.to_upper()));
    }
    tidied
}

fn without_padding(word) {
    while word.len() > 1 && word.starts_with("0") {
        word = word.sub_string(1);
    }
    word
}
