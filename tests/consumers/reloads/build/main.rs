//! Writes the versions of each seed's charts, if the feature is on.

macro_rules! if_hot {
    ($($item:item)*) => { $(#[cfg(feature = "hot")] $item)* };
}

if_hot! {
    #[path = "../../random/build/chart.rs"] mod chart;
    #[path = "../../random/build/code.rs"] mod code;
    #[path = "../../random/src/dice.rs"] mod dice;
    #[path = "../../random/build/family.rs"] mod family;
    #[path = "../../random/build/tasks.rs"] mod tasks;
    #[path = "../../random/build/tree.rs"] mod tree;
}

#[cfg(feature = "hot")]
mod edits;
#[cfg(feature = "hot")]
mod text;
#[cfg(feature = "hot")]
mod versions;

fn main() {
    println!("cargo::rerun-if-env-changed=WALKON_RELOAD_SEEDS");
    #[cfg(feature = "hot")]
    versions::write();
}
