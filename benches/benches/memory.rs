//! The size of W4's NPC, and of a crowd of them. It is a program of its own, since it counts
//! every allocation.

use walkon_benches::targets::Verdict;
use walkon_benches::town;

fn main() {
    let [walkon, hand, statig] = town::bytes();
    println!("W4, bytes per NPC: walkon {walkon}, hand {hand}, statig {statig}");
    for count in [10_000, 100_000, 1_000_000] {
        let bytes =
            allocation_counter::measure(|| drop(town::crowd(count))).bytes_max as f64 / f64::from(count);
        let subject = format!("Crowd of {count}: {bytes:.1} bytes each to 128");
        println!("{}", Verdict { subject, ratio: bytes / 128.0, target: 1.0 });
    }
}
