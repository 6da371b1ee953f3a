walkon::statechart! {
    #[derive(serde::Serialize)]
    chart Purse {
        #[serde(rename = "coins")]
        let gold: u32;
    }
}

fn main() {}
