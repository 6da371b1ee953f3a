use walkon_lab::score::Estimate;

fn rate(wins: usize, games: usize) -> Estimate {
    Estimate::of_rate(&(0..games).map(|game| f64::from(game < wins)).collect::<Vec<_>>()).unwrap()
}

#[test]
fn rates_get_wilsons_interval() {
    assert_eq!(format!("{:.4}", rate(81, 263)), "0.3080 (0.2553 to 0.3662)");
    assert_eq!(format!("{:.4}", rate(0, 20)), "0.0000 (0.0000 to 0.1611)");
    assert_eq!(format!("{:.4}", rate(1, 29)), "0.0345 (0.0061 to 0.1718)");
    assert_eq!(format!("{:.4}", rate(1, 1)), "1.0000 (0.2065 to 1.0000)");
}

#[test]
fn other_means_get_students_interval() {
    for (freedom, point) in
        [(1, 12.7062), (4, 2.7764), (10, 2.2281), (11, 2.2010), (30, 2.0423), (120, 1.9799)]
    {
        // One sample of n among zeros has a mean of 1, and a standard error of 1.
        let mut samples = vec![0.0; freedom];
        samples.push(freedom as f64 + 1.0);
        assert!((Estimate::of(&samples).unwrap().high - 1.0 - point).abs() < 1e-4, "{freedom}");
    }
}

#[test]
fn too_little_data_claims_nothing() {
    assert_eq!((Estimate::of(&[]), Estimate::of(&[f64::NAN])), (None, None));
    let single = Estimate::of(&[3.0]).unwrap();
    let json = serde_json::to_string(&single).unwrap();
    assert_eq!(json, r#"{"mean":3.0,"low":null,"high":null,"samples":1}"#);
    assert_eq!(serde_json::from_str::<Estimate>(&json).unwrap(), single);
    assert_eq!(Estimate::of(&[f64::MAX; 2]).unwrap().mean, f64::MAX);
}

#[test]
fn only_a_rate_is_taken_for_one() {
    assert_eq!(format!("{:.1}", Estimate::of(&[0.0; 4]).unwrap()), "0.0 (0.0 to 0.0)");
    assert_eq!(format!("{:.1}", Estimate::of(&[0.0, 1.0]).unwrap()), "0.5 (-5.9 to 6.9)");
    assert_eq!((Estimate::of_rate(&[]), Estimate::of_rate(&[0.5, -0.5])), (None, None));
}
