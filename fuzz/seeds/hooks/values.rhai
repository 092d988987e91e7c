fn twice(x) { x * 2 }
let seen = #{ total: n, names: [] };
for stall in every("stall") { seen.total += price(player, stall); seen.names.push(`${stall}`.to_upper()) }
let words = "3, 1,2".split(",").map(|word| { word.trim(); parse_int(word) });
words.sort(|a, b| b - a);
words.pad(6, twice(n));
words.dedup();
try { words.extract(1, 9).filter(|x| x.is_odd)[7] } catch (why) { seen.total -= why.keys().len }
let text = seen.names.join("-").sub_string(1, 8);
text.replace("A", "aa");
for letter in text.chars() { if letter in ['E', 'a'] { seen.total += 1 } }
switch seen.total { 0 => 0, 1..5 => words.index_of(2), _ => words.reduce(|sum, x| sum + x, seen.total) }
