// Draft tools separate tiles with commas, and slices with new lines, `;` or `|`.
fn words_of_slices(text) {
    for separator in [",", ";", "|", "\t", "\r", "\n"] {
        text.replace(separator, " ");
    }
    text.split(" ").filter(|word| word != "")
}
