walkon::statechart! {
    #[derive(serde::Serialize)]
    chart Purse {
        #[serde(with = "coins")]
        let gold: u32;
    }
}

fn main() {}
