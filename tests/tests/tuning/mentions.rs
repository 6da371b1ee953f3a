//! Every way in which a formula can use a parameter.

use walkon::{Tuning, prelude::*};

macro_rules! shout {
    ($text:literal) => {
        format!($text).to_uppercase()
    };
}

statechart! {
    #[derive(Debug, PartialEq)]
    chart Sign {
        let plain: String;
        let padded: String;
        let rounded: String;
        let keyword: String;
        let wrapped: String;
        let called: u32;
        let escaped: String;
    }
}

fn double(number: u32) -> u32 {
    2 * number
}

fn triple(number: u32) -> u32 {
    3 * number
}

variants! {
    npc Man {
        params {
            title: String = format!("Elder of {age}");
            age: u32 in 1..=90;
            width: usize = 2;
            r#type: u8 = 1;
            scale: fn(u32) -> u32 = one_of { 1 => double, 0 => triple };
        }
        require title.len() > "Elder of 9".len();
        components {
            sign: Sign {
                plain: format!("aged {age}"),
                padded: std::format!(r"{{{:0width$}}}", 7),
                rounded: format!("{:>1.width$}", 0.5),
                keyword: format!("{type:?}"),
                wrapped: shout!("aged {age}"),
                called: scale(5),
                escaped: format!("{{age}} {}", "{".len()),
            };
        }
    }
}

#[test]
fn retuning_reaches_data_however_its_formula_mentions_a_parameter() {
    let mut man = Man::spawn(1, 0).unwrap();
    man.sign_mut().data_mut().escaped = "kept".into();
    let tuning = Tuning::from_toml(
        "params = { age = 99, width = 3, type = 4 }\nweights.scale = { double = 0, triple = 1 }",
    );
    tuning.unwrap().retune(&mut man).unwrap();
    let SignData { plain, padded, rounded, keyword, wrapped, called, escaped } = man.sign().data();
    assert_eq!(
        [&man.params().title, plain, padded, rounded, keyword, wrapped, &called.to_string(), escaped],
        ["Elder of 99", "aged 99", "{007}", "0.500", "4", "AGED 99", "15", "kept"]
    );
}

#[test]
fn a_captured_parameter_is_drawn_first_and_redrawn_by_a_require() {
    for man in Man::population(1).take(100).map(Result::unwrap) {
        assert!(man.params().age >= 10);
        assert_eq!(man.params().title, format!("Elder of {}", man.params().age));
    }
}
