//! Whatever a declaration says, the file that is written for it reads back.

use core::time::Duration;
use walkon::{Tuning, prelude::*};

variants! {
    #[derive(Debug, PartialEq)]
    npc Crier {
        params {
            #[doc = "Loud\u{7}\r[weights]\0 and\u{7f} clear."]
            cry: &'static str = one_of {
                1 => "Halt!\nWho goes there?",
                2 => "Hi",
                3 => "Hi ",
                4 => " Hi",
                5 => "",
                6 => "\t\r\0\u{1b}\u{7f}\u{85}",
                7 => "no\u{a0}break\u{200b}\u{feff}\u{3000}",
                8 => "\"a\" \\n # 'b' = [c]",
                9 => "Wait...",
                0 => "Stop. Now",
                10 => "Hi.there",
                11 => "止まれ",
            };
            sign: char = one_of { 1 => '\n', 2 => '.', 3 => ' ' };
            pace: f32 = one_of { 0 => 0.5, 1 => 1f32, 2 => 1.5 };
            reach: f32 in 0.0..=3.402_823_5e38;
            pause: Duration in 0s..=1s ~ normal(-1.0, 2.0);
        }
    }
}

fn criers(tuning: &Tuning<Crier>) -> Vec<Crier> {
    tuning.population(1).take(300).map(Result::unwrap).collect()
}

#[test]
fn every_name_and_number_that_is_written_is_read_back() {
    let file = Tuning::<Crier>::default().to_toml();
    let read = Tuning::<Crier>::from_toml(&file).unwrap_or_else(|error| panic!("{error}\n{file}"));
    assert_eq!(read.to_toml(), file);
    assert_eq!(criers(&read), criers(&Tuning::default()));
}

#[test]
fn a_weight_reaches_the_text_that_it_names() {
    for (key, cry) in [
        (r#""cry.Hi ""#, "Hi "),
        (r#"cry." Hi""#, " Hi"),
        (r#""cry.Halt!\nWho goes there?""#, "Halt!\nWho goes there?"),
    ] {
        let tuning = Tuning::from_toml(format!("[weights]\n{key} = 1e30")).unwrap();
        assert!(criers(&tuning).iter().all(|crier| crier.params().cry == cry), "{key}");
    }
    let silent = Tuning::<Crier>::from_toml("[weights]\npace.1 = 0\n'pace.1.5' = 0").unwrap_err();
    assert_eq!(silent.message(), "every weight of `pace` is zero: raise one of them");
}

#[test]
fn an_explanation_has_one_line_for_each_draw() {
    let why = Crier::explain(1, 0).unwrap();
    assert_eq!(why.to_string().lines().count(), why.draws().len() + 2, "{why}");
}
