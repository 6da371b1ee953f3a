//! Lists every spelling that a compound name has had, given the former names of its parts, so that old saves load.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use crate::{Arm, Chart, Text};

/// A load recognises at most this many spellings of one compound name.
const MAX_SPELLINGS: usize = 256;

/// Every way to pick one spelling of each of `parts`, starting with the first of each.
pub fn combinations(parts: &[Vec<String>]) -> Vec<Vec<&str>> {
    let mut found = vec![Vec::new()];
    for spellings in parts {
        let mut longer = Vec::new();
        for next in spellings {
            for start in &found[..found.len().min(MAX_SPELLINGS - longer.len())] {
                let mut whole = start.clone();
                whole.push(next.as_str());
                longer.push(whole);
            }
        }
        found = longer;
    }
    found
}

/// The targets of `arms` as one string, followed by the same string under the targets' former names.
pub fn target_lists(chart: &Chart, arms: &[Arm]) -> Vec<String> {
    let (mut targets, mut lists) = (Vec::new(), Vec::new());
    for arm in arms {
        targets.extend(arm.verb.map(|verb| vec![verb.word().to_owned()]));
        for target in &arm.targets {
            let former = target
                .history
                .map_or(&chart[target.state].former_labels, |history| &chart[history].former_labels);
            targets.push(spellings(chart.label_of(target), former));
        }
    }
    combinations(&targets).iter().for_each(|names| lists.push(names.join(" ")));
    lists
}

fn spellings(label: &Text, former: &[Text]) -> Vec<String> {
    let mut spellings = vec![label.to_string()];
    former.iter().for_each(|label| spellings.push(label.to_string()));
    spellings
}
