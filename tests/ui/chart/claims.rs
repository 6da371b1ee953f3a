pub struct Cx {
    me: u32,
    beds: walkon::Pool<u8>,
}

walkon::statechart! {
    chart InChart { context cx: Cx; claim bed: u8 in cx.beds by cx.me; state Sleep { entry { let _ = self.bed; } } }
    chart NoOwner { context cx: Cx; state Sleep { claim bed: u8 in cx.beds; entry { let _ = self.bed; } } }
    chart NoType { context cx: Cx; state Sleep { claim bed in cx.beds by cx.me else fail; } }
    chart NoElse { context cx: Cx; state Sleep { claim bed: u8 in cx.beds by cx.me; } }
    chart Changed { context cx: Cx; state Sleep { claim bed: u8 in cx.beds by cx.me else fail; entry { self.bed = 3; } } }
    chart WrongKey { context cx: Cx; state Sleep { claim bed: char in cx.beds by cx.me else fail; } }
    chart Region { context cx: Cx; parallel Both { state Legs { claim bed: u8 in cx.beds by cx.me; } state Arms {} } }
    chart Deep {
        context cx: Cx;
        state Living {
            deep history Back;
            after 9s => Away;
            state Sleep { claim bed: u8 in cx.beds by cx.me else Idle; state Going { after 1s => Lying; } state Lying {} }
            state Idle {}
        }
        state Away { after 1s => Back; }
    }
}

fn main() {}
