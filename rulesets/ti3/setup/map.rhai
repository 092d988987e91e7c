// Splits a map into its words, at commas and white space.
fn split_map(text) {
    text.replace(",", " ");
    text.split()
}
