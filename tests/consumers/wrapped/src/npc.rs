use walkon::prelude::*;

statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Voice {
        context noise: u32;
        let volume: u32;
        entry { *noise += self.volume; }
    }
}

macro_rules! herd {
    (
        #[$meta:meta] $vis:vis $name:ident($context:ty),
        $param:ident: $ty:ty = $range:expr, $pattern:pat, $bonus:expr, $block:block,
        $slot:ident: $component:ty,
        $(#[$weight:meta] $variant:ident = $value:expr),*
    ) => {
        variants! {
            #[$meta]
            $vis npc $name {
                context $context;
                params { $param: $ty in $range; loudness: $ty = $bonus * 2; extra: $ty = $block; }
                require matches!($param, $pattern);
                components { $slot: $component { volume: loudness + extra }; }
                $(#[$weight] variant $variant { set loudness = $value + $bonus * 2; })*
            }
        }
    };
}

herd! {
    #[derive(Clone, Debug, PartialEq)] pub(crate) Goat(u32),
    horns: u32 = 1..=4, 2 | 9, horns + 1, { horns * 100 },
    voice: self::Voice,
    #[weight(0)] Kid = 0, #[weight(5)] Billy = horns * 10
}

#[test]
fn every_fragment_keeps_its_meaning() {
    for goat in Goat::population(1).take(20) {
        let (mut goat, mut noise) = (goat.unwrap(), 0);
        goat.start(&mut noise).unwrap();
        assert_eq!((goat.variant(), goat.params().horns), (GoatVariant::Billy, 2));
        assert_eq!(noise, 20 + (2 + 1) * 2 + 200);
        assert_eq!(goat.clone(), goat);
    }
}
