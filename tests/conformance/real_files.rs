//! Plays SCXML files that people made for use, with their scripts written out in Rust. `.ci/cli` supplies the files.

use std::time::Duration;

use walkon::prelude::*;

#[derive(Clone, Copy, Debug, Default)]
struct Point(i32, i32);

statechart! {
    chart Microwave from scxml "charts/apache_microwave.scxml" {
        let cook_time: Option<u32>;
        let timer: u32;

        guard "empty(cook_time)" = self.cook_time.is_none();
        guard "timer ge cook_time" = Some(self.timer) >= self.cook_time;
        action "var expr=5 name=cook_time" { self.cook_time = Some(5); }
        action "var expr=0 name=timer" { self.timer = 0; }
        action "timer = timer + 1" { self.timer += 1; }
    }

    chart Drag from scxml "charts/scion_drag.scxml" {
        event mousedown(Point);
        event mousemove(Point);
        let event_stamp_x: i32;
        let event_stamp_y: i32;
        let rect_x: i32;
        let rect_y: i32;

        action "eventStampX = _event.data.screenX" on Mousedown(at) | Mousemove(at) {
            self.event_stamp_x = at.0;
        }
        action "eventStampY = _event.data.screenY" on Mousedown(at) | Mousemove(at) {
            self.event_stamp_y = at.1;
        }
        action "var dx = eventStampX - _event.data.screenX; var dy = eventStampY - _event.data.screenY;
                rectX -= dx; rectY -= dy;" on Mousemove(at) {
            self.rect_x -= self.event_stamp_x - at.0;
            self.rect_y -= self.event_stamp_y - at.1;
        }
    }

    chart Calculator from scxml "charts/qt_calculator.scxml" {
        outputs updateDisplay;
        event updateDisplay(String);
        event DIGIT(char);
        event "OP.INSERT"(String);
        event "OPER.PLUS";
        event "OPER.STAR";
        event "OPER.DIV";
        let long_expr: String;
        let short_expr: String;
        let res: f64;

        guard "_event.name != 'DIGIT.0'" on Digit = true;
        guard "short_expr!=''" = !self.short_expr.is_empty();
        guard "_event.data.operator == 'OPER.PLUS'" on OpInsert(name) = name == "OPER.PLUS";
        guard "_event.data.operator=='OPER.MINUS'" on OpInsert(name) = name == "OPER.MINUS";
        guard "_event.data.operator=='OPER.STAR'" on OpInsert(name) = name == "OPER.STAR";
        guard "_event.data.operator=='OPER.DIV'" on OpInsert(name) = name == "OPER.DIV";
        action "long_expr = ''" { self.long_expr.clear(); }
        action "long_expr = long_expr+'('+short_expr+')'" {
            self.long_expr += &format!("({})", self.short_expr);
        }
        action "long_expr = long_expr+'+'" { self.long_expr.push('+'); }
        action "long_expr = long_expr+'-'" { self.long_expr.push('-'); }
        action "long_expr = long_expr+'*'" { self.long_expr.push('*'); }
        action "long_expr = long_expr+'/'" { self.long_expr.push('/'); }
        action "res = 0" { self.res = 0.0; }
        action "res = eval(long_expr)" { self.res = evaluate(&self.long_expr); }
        action "short_expr = 0" { self.short_expr = "0".into(); }
        action "short_expr = ''" { self.short_expr.clear(); }
        action "short_expr = '-'" { self.short_expr = "-".into(); }
        action "short_expr = ''+ res" { self.short_expr = self.res.to_string(); }
        action "short_expr = short_expr+'.'" { self.short_expr.push('.'); }
        action "short_expr = short_expr +'.'" { self.short_expr.push('.'); }
        action "short_expr = short_expr+_event.name.substr(_event.name.lastIndexOf('.')+1)" on key @ _ {
            self.short_expr.push(digit(key));
        }
        action "short_expr = short_expr +_event.name.substr(_event.name.lastIndexOf('.')+1)" on key @ _ {
            self.short_expr.push(digit(key));
        }
        value "operator: _event.name" on key @ _ = key.name().to_owned();
        value "display: short_expr==''?res:short_expr" =
            if self.short_expr.is_empty() { self.res.to_string() } else { self.short_expr.clone() };
    }

    chart Generator from scxml "charts/ae_time_generator.scxml" {
        context ticks: u32;
        let tm_elapsed: ();
        action "tm_ELAPSED = os.clock()" {}
        action INFO { *ticks += 1; }
    }
}

fn digit(key: &CalculatorEvent) -> char {
    if let CalculatorEvent::Digit(digit) = key { *digit } else { '0' }
}

/// A sum of products, such as `(1)+(2)*(-3)`.
fn evaluate(text: &str) -> f64 {
    let (mut sum, mut product) = (0.0, 0.0);
    for (operator, number) in text.split(')').filter_map(|term| term.split_once('(')) {
        let number: f64 = number.parse().unwrap();
        (sum, product) = match operator {
            "*" => (sum, product * number),
            "/" => (sum, product / number),
            "-" => (sum + product, -number),
            _ => (sum + product, number),
        };
    }
    sum + product
}

#[test]
fn the_microwave_cooks_for_five_ticks_and_pauses_while_its_door_is_open() {
    use {MicrowaveEvent::*, MicrowaveStateId as Id};
    let mut oven = Microwave::new();
    let states = [TurnOn, Time, Time, DoorOpen, Time, DoorClose, Time, Time, Time].map(|event| {
        oven.dispatch(&mut (), &event).unwrap();
        [Id::Off, Id::Idle, Id::Cooking].into_iter().find(|&state| oven.is_in(state)).unwrap().name()
    });
    assert_eq!(
        states,
        ["cooking", "cooking", "cooking", "idle", "idle", "cooking", "cooking", "cooking", "off"]
    );
}

#[test]
fn the_box_follows_the_mouse_only_while_it_is_held() {
    use DragEvent::*;
    let mut drag = Drag::new();
    let events = [
        Mousemove(Point(5, 5)),
        Mousedown(Point(10, 10)),
        Mousemove(Point(13, 8)),
        Mousemove(Point(20, 20)),
        Mouseup,
        Mousemove(Point(0, 0)),
    ];
    let places = events.map(|event| {
        drag.dispatch(&mut (), &event).unwrap();
        (drag.data().rect_x, drag.data().rect_y)
    });
    assert_eq!(places, [(0, 0), (0, 0), (3, -2), (10, 10), (10, 10), (10, 10)]);
}

#[test]
fn the_calculator_shows_each_key_and_then_the_result() {
    use CalculatorEvent::*;
    let mut calculator = Calculator::new();
    let keys = [Digit('1'), Digit0, OperPlus, Digit('2'), Point, Digit('5'), OperStar, Digit('4'), Equals];
    let shown = keys.map(|key| {
        let mut heard = Vec::new();
        calculator.dispatch_with(&mut (), &key, &mut heard).unwrap();
        calculator.tick_with(&mut (), Duration::from_millis(1), &mut heard).unwrap();
        let Some(UpdateDisplay(text)) = heard.pop() else { panic!("{heard:?}") };
        text
    });
    assert_eq!(shown, ["1", "10", "10", "2", "2.", "2.5", "12.5", "4", "20"]);
}

#[test]
fn the_generator_ticks_each_second_until_it_is_stopped() {
    let (mut generator, mut ticks) = (Generator::new(), 0);
    for event in [GeneratorEvent::Start, GeneratorEvent::Stop] {
        generator.dispatch(&mut ticks, &event).unwrap();
        generator.tick(&mut ticks, Duration::from_millis(3500)).unwrap();
        assert_eq!(ticks, 4);
    }
}
