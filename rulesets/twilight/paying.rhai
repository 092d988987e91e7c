// The fewest trade goods that complete a payment of both resources and influence.
// Planet i pays either resources[i] or influence[i], and a trade good pays `worth`.
fn fewest_goods(resources, influence, resources_owed, influence_owed, worth) {
    // best[r]: the most influence that the planets so far can pay beside at least r resources, or -1.
    let best = [0];
    best.pad(resources_owed + 1, -1);
    for i in 0..resources.len() {
        let next = [];
        for r in 0..=resources_owed {
            let as_influence = if best[r] < 0 { -1 } else { best[r] + influence[i] };
            next.push(max(as_influence, best[max(r - resources[i], 0)]));
        }
        best = next;
    }

    let fewest = resources_owed + influence_owed;
    for r in 0..=resources_owed {
        if best[r] >= 0 {
            fewest = min(fewest, goods_paying(resources_owed - r, worth) + goods_paying(influence_owed - best[r], worth));
        }
    }
    fewest
}

fn goods_paying(amount, worth) {
    (max(amount, 0) + worth - 1) / worth
}
