use walkon_lab::train::{CsvOptions, Dataset, DecimalMark};

fn read(csv: impl AsRef<[u8]>, options: CsvOptions) -> Result<Dataset, String> {
    Dataset::from_csv(csv.as_ref(), &options).map_err(|error| error.to_string())
}

fn expected() -> Result<Dataset, String> {
    let mut data = Dataset::new(["x", "é"], ["won"]).unwrap();
    data.push(&[0.5, 1250.0], &[1.0]).unwrap();
    data.push(&[-2.0, 1.125], &[0.0]).unwrap();
    Ok(data)
}

#[test]
fn every_way_of_saving_gives_the_same_rows() {
    for csv in [
        "x,é,won\n0.5,1250,1\n-2,1.125,0",
        "\u{feff}x,é,won\r\n0.5,1250,TRUE\r\n-2,1.125,FALSE\r\n",
        "x;é;won\r0,5;1.250;WAHR\r-2;1,125;FALSCH\r",
        "sep=;\nx;é;won\n50 %;1\u{a0}250,0;Yes\n−2;1,125E+00;No\n",
        "x\té\twon\n.5\t1,250\tyes\n-2\t1.125\tno\n",
        "Duels, in May\n\nSeed,42\n,,\nx,é,won\n\n0.5,1250,1\n,,\n-2,1.125,0\n \n",
        "Duels;;;;\n;x;é;won;\n;0,5;1250;1;\n;-2;1,125;0;\n",
        "\"x\", \"é\", \"won\"\n\"0,5\",\"1250\", 1\n-2 ,\"1,125\",0\n",
    ] {
        assert_eq!(read(csv, CsvOptions::new()), expected(), "{csv:?}");
        let units = || "\u{feff}".encode_utf16().chain(csv.encode_utf16());
        assert_eq!(
            read(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), CsvOptions::new()),
            expected()
        );
        assert_eq!(
            read(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), CsvOptions::new()),
            expected()
        );
    }
    assert_eq!(read(b"x,\xe9,won\n0.5,1250,1\n-2,1.125,0", CsvOptions::new()), expected());
}

#[test]
fn options_choose_columns_and_settle_doubts() {
    let csv = "a;b;c;d\nwon;note;é;x\n1;close, but won;1.250;50%\n0;;1,125;-2\n";
    let options = CsvOptions::new().inputs(["x", "é"]).outputs(["won"]);
    let data = read(csv, options.header_row(2).decimal(DecimalMark::Comma));
    assert_eq!(data, expected());
    assert_eq!(
        read("x,y\n1,0", CsvOptions::new().outputs(["won"])),
        Err("there is no column `won`: row 1 has `x`, `y`".into()),
    );
}

#[test]
fn a_fault_is_told_at_its_place_in_the_spreadsheet() {
    for (csv, message) in [
        (
            "\"Two\nlines\"\r\n\r\nx,y,won\r\n1,2,1\r\n\r\n1,#N/A,0",
            "row 6, column B: `y` is `#N/A`, which is not a number, yes or no",
        ),
        ("sep=;\nx;y;won\nNaN;2;1", "row 2, column A: `x` is `NaN`, which is not a number, yes or no"),
        ("x,y,won\n1,2", "row 2, column C: `won` is empty"),
        ("x,won\n1e39,1", "row 2, column A: `x` is `1e39`, which is too large for an f32"),
        ("x,won\n1,2", "row 2, column B: the output `won` is 2, but must be yes, no, or from 0 to 1"),
        ("x,won\n1,0,1", "row 2, column C: `1` is beyond the last named column"),
        (
            ",x,won\n0,1,1",
            "row 2, column A: `0` is in a column with no name: name it, or choose columns with `--inputs`",
        ),
        ("x,won\n1,1\n2,\"0\n3,1\n", "row 3, column B: a quote opens here and never closes"),
        ("x,x,won\n1,2,1", "row 1, column B: two columns are named `x`"),
        ("x;won\n1,5;1\n2.5;0", "row 3, column A: `2.5` has another decimal mark than `1,5` in row 2"),
        (
            "x;won\n1.250;1",
            "row 2, column A: `1.250` may be 1.25 or 1250: give the decimal mark, with `--decimal point` or `--decimal comma`",
        ),
        (
            "x,won\nn/a,n/a\n1,1",
            "the column names may be in row 1 or in row 2: say which with `--header-row`",
        ),
        (
            "1,2,1\n3,4,0",
            "found no row of column names above the values: add one, or point to it with `--header-row`",
        ),
        ("\r\n", "the file is empty"),
        ("x,won\n", "there is nothing below the names in row 1"),
        ("PK\x03\x04", "this is a workbook or an archive: save the sheet as CSV"),
    ] {
        assert_eq!(read(csv, CsvOptions::new()), Err(message.into()), "{csv:?}");
    }
}

#[test]
fn the_limits_are_kept() {
    assert_eq!(read(vec![0; (64 << 20) + 1], CsvOptions::new()), Err("the file is over 64 MiB".into()));
    let wide = "x,".repeat(1025);
    assert_eq!(read(wide, CsvOptions::new()), Err("row 1, column AMK: there are over 1024 columns".into()));
}
