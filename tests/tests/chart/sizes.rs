//! Charts too large or too wide for the code that small ones get.

use walkon::prelude::*;

enum Event {
    Next,
    Reset,
}

/// A chart whose states each lead to the next, inside one parent.
macro_rules! ring {
    ($($state:ident $next:ident)*) => {
        statechart! {
            chart Ring {
                context entries: u32;
                events Event;
                state All {
                    on Reset => All;
                    $(state $state { entry { *entries += 1; } on Next => $next; })*
                }
            }
        }
    };
}

ring! {
    S0 S1 S1 S2 S2 S3 S3 S4 S4 S5 S5 S6 S6 S7 S7 S8 S8 S9 S9 S10 S10 S11 S11 S12 S12 S13 S13 S14
    S14 S15 S15 S16 S16 S17 S17 S18 S18 S19 S19 S20 S20 S21 S21 S22 S22 S23 S23 S24 S24 S25 S25 S26
    S26 S27 S27 S28 S28 S29 S29 S30 S30 S31 S31 S32 S32 S33 S33 S34 S34 S35 S35 S36 S36 S37 S37 S38
    S38 S39 S39 S40 S40 S41 S41 S42 S42 S43 S43 S44 S44 S45 S45 S46 S46 S47 S47 S48 S48 S49 S49 S50
    S50 S51 S51 S52 S52 S53 S53 S54 S54 S55 S55 S56 S56 S57 S57 S58 S58 S59 S59 S60 S60 S61 S61 S62
    S62 S63 S63 S64 S64 S65 S65 S66 S66 S67 S67 S68 S68 S69 S69 S70 S70 S71 S71 S72 S72 S73 S73 S74
    S74 S75 S75 S76 S76 S77 S77 S78 S78 S79 S79 S80 S80 S81 S81 S82 S82 S83 S83 S84 S84 S85 S85 S86
    S86 S87 S87 S88 S88 S89 S89 S90 S90 S91 S91 S92 S92 S93 S93 S94 S94 S95 S95 S96 S96 S97 S97 S98
    S98 S99 S99 S100 S100 S101 S101 S102 S102 S103 S103 S104 S104 S105 S105 S106 S106 S107 S107 S108
    S108 S109 S109 S110 S110 S111 S111 S112 S112 S113 S113 S114 S114 S115 S115 S116 S116 S117
    S117 S118 S118 S119 S119 S120 S120 S121 S121 S122 S122 S123 S123 S124 S124 S125 S125 S126
    S126 S127 S127 S128 S128 S129 S129 S130 S130 S131 S131 S132 S132 S133 S133 S134 S134 S135
    S135 S136 S136 S137 S137 S138 S138 S139 S139 S140 S140 S141 S141 S142 S142 S143 S143 S144
    S144 S145 S145 S146 S146 S147 S147 S148 S148 S149 S149 S150 S150 S151 S151 S152 S152 S153
    S153 S154 S154 S155 S155 S156 S156 S157 S157 S158 S158 S159 S159 S160 S160 S161 S161 S162
    S162 S163 S163 S164 S164 S165 S165 S166 S166 S167 S167 S168 S168 S169 S169 S170 S170 S171
    S171 S172 S172 S173 S173 S174 S174 S175 S175 S176 S176 S177 S177 S178 S178 S179 S179 S180
    S180 S181 S181 S182 S182 S183 S183 S184 S184 S185 S185 S186 S186 S187 S187 S188 S188 S189
    S189 S190 S190 S191 S191 S192 S192 S193 S193 S194 S194 S195 S195 S196 S196 S197 S197 S198
    S198 S199 S199 S200 S200 S201 S201 S202 S202 S203 S203 S204 S204 S205 S205 S206 S206 S207
    S207 S208 S208 S209 S209 S210 S210 S211 S211 S212 S212 S213 S213 S214 S214 S215 S215 S216
    S216 S217 S217 S218 S218 S219 S219 S220 S220 S221 S221 S222 S222 S223 S223 S224 S224 S225
    S225 S226 S226 S227 S227 S228 S228 S229 S229 S230 S230 S231 S231 S232 S232 S233 S233 S234
    S234 S235 S235 S236 S236 S237 S237 S238 S238 S239 S239 S240 S240 S241 S241 S242 S242 S243
    S243 S244 S244 S245 S245 S246 S246 S247 S247 S248 S248 S249 S249 S250 S250 S251 S251 S252
    S252 S253 S253 S254 S254 S255 S255 S256 S256 S257 S257 S258 S258 S259 S259 S260 S260 S261
    S261 S262 S262 S263 S263 S264 S264 S265 S265 S266 S266 S267 S267 S268 S268 S269 S269 S270
    S270 S271 S271 S272 S272 S273 S273 S274 S274 S275 S275 S276 S276 S277 S277 S278 S278 S279
    S279 S280 S280 S281 S281 S282 S282 S283 S283 S284 S284 S285 S285 S286 S286 S287 S287 S288
    S288 S289 S289 S290 S290 S291 S291 S292 S292 S293 S293 S294 S294 S295 S295 S296 S296 S297
    S297 S298 S298 S299 S299 S0
}

#[test]
fn a_chart_with_more_leaves_than_a_byte_can_count_visits_them_all() {
    let (mut chart, mut entries) = (Ring::new(), 0);
    for step in 1..=301 {
        chart.dispatch(&mut entries, &Event::Next).unwrap();
        assert_eq!(
            chart.active().last().unwrap().name(),
            format!("S{}", step % 300)
        );
    }
    chart.dispatch(&mut entries, &Event::Reset).unwrap();
    assert_eq!(
        (chart.state(), entries),
        (Some(RingState::All(RingAllState::S0)), 303)
    );
}

macro_rules! wide {
    ($($region:ident $first:ident $second:ident)*) => {
        statechart! {
            chart Wide {
                context log: Vec<&str>;
                events Event;
                parallel All {
                    on done => Over;
                    $(state $region {
                        state $first { on Next => $second { log.push(stringify!($region)); } }
                        final $second {}
                    })*
                }
                state Over {}
            }
        }
    };
}

wide! {
    R0 A0 B0 R1 A1 B1 R2 A2 B2 R3 A3 B3 R4 A4 B4 R5 A5 B5 R6 A6 B6 R7 A7 B7 R8 A8 B8 R9 A9 B9
    R10 A10 B10 R11 A11 B11 R12 A12 B12 R13 A13 B13 R14 A14 B14 R15 A15 B15 R16 A16 B16 R17 A17 B17
    R18 A18 B18 R19 A19 B19 R20 A20 B20 R21 A21 B21 R22 A22 B22 R23 A23 B23 R24 A24 B24 R25 A25 B25
    R26 A26 B26 R27 A27 B27 R28 A28 B28 R29 A29 B29 R30 A30 B30 R31 A31 B31 R32 A32 B32 R33 A33 B33
    R34 A34 B34 R35 A35 B35 R36 A36 B36 R37 A37 B37 R38 A38 B38 R39 A39 B39 R40 A40 B40 R41 A41 B41
    R42 A42 B42 R43 A43 B43 R44 A44 B44 R45 A45 B45 R46 A46 B46 R47 A47 B47 R48 A48 B48 R49 A49 B49
    R50 A50 B50 R51 A51 B51 R52 A52 B52 R53 A53 B53 R54 A54 B54 R55 A55 B55 R56 A56 B56 R57 A57 B57
    R58 A58 B58 R59 A59 B59 R60 A60 B60 R61 A61 B61 R62 A62 B62 R63 A63 B63 R64 A64 B64 R65 A65 B65
    R66 A66 B66 R67 A67 B67 R68 A68 B68 R69 A69 B69
}

#[test]
fn more_regions_than_a_word_has_bits_all_move_and_finish_in_one_step() {
    let (mut chart, mut log) = (Wide::new(), Vec::new());
    chart.dispatch(&mut log, &Event::Next).unwrap();
    assert_eq!(log, Vec::from_iter((0..70).map(|n| format!("R{n}"))));
    assert_eq!(chart.state(), Some(WideState::Over));
}
