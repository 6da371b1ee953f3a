//! Writes a ring of 40 floors with 24 rooms each: 1,000 states.

use std::path::Path;
use std::{env, fs, io};

const FLOORS: usize = 40;
const ROOMS: usize = 24;

fn room(number: usize) -> String {
    let next = (number + 1) % (FLOORS * ROOMS);
    format!("state Room{number} {{ entry {{ *visited += {number}; }} on Next => Room{next}; }}\n")
}

fn floor(number: usize) -> String {
    let rooms: String = (number * ROOMS..).take(ROOMS).map(room).collect();
    let next = (number + 1) % FLOORS;
    format!("state Floor{number} {{ after 1s => Floor{next};\n{rooms}}}\n")
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let floors: String = (0..FLOORS).map(floor).collect();
    let header = "context visited: usize; events Event { Next }";
    let chart = format!("walkon::statechart! {{ chart Tower {{ {header}\n{floors}}} }}");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("tower.rs"), chart)
}
