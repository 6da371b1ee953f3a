//! Through `variants!`.

use walkon::prelude::*;

use super::Draws;

variants! {
    pub(super) npc Recruit {
        params {
            u0: f32 in 1.0..=3.0;
            u1: f32 in 1.0..=3.0;
            u2: f32 in 1.0..=3.0;
            u3: f32 in 1.0..=3.0;
            u4: f32 in 1.0..=3.0;
            u5: f32 in 1.0..=3.0;
            u6: f32 in 1.0..=3.0;
            u7: f32 in 1.0..=3.0;
            u8: f32 in 1.0..=3.0;
            n0: f32 in 60.0..=90.0 ~ normal(75.0, 5.0);
            n1: f32 in 60.0..=90.0 ~ normal(75.0, 5.0);
            n2: f32 in 60.0..=90.0 ~ normal(75.0, 5.0);
            c0: u8 = one_of { 50 => 0, 30 => 1, 20 => 2 };
            c1: u8 = one_of { 50 => 0, 30 => 1, 20 => 2 };
            c2: u8 = one_of { 50 => 0, 30 => 1, 20 => 2 };
            c3: u8 = one_of { 50 => 0, 30 => 1, 20 => 2 };
            c4: u8 = one_of { 50 => 0, 30 => 1, 20 => 2 };
            c5: u8 = one_of { 50 => 0, 30 => 1, 20 => 2 };
        }
    }
}

pub(super) fn draws(recruit: &Recruit) -> Draws {
    let p = recruit.params();
    (
        [p.u0, p.u1, p.u2, p.u3, p.u4, p.u5, p.u6, p.u7, p.u8, p.n0, p.n1, p.n2],
        [p.c0, p.c1, p.c2, p.c3, p.c4, p.c5],
    )
}
