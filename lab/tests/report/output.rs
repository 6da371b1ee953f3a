use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;
use walkon_lab::report::{Cell, Plot, Report, Table};

fn parse(page: &str) -> roxmltree::Document<'_> {
    roxmltree::Document::parse(page.strip_prefix("<!DOCTYPE html>").unwrap()).unwrap()
}

/// Has `text` in every place that takes text, and `values` in every kind of plot.
fn everything(text: &str, values: [f64; 2]) -> Report {
    let [a, b] = values;
    let mut table = Table::new([text, "n"]);
    table.row([text.into(), a.into()]);
    let series = || [(text, vec![(a, b), (b, a)]), ("other", vec![(a, a)])];
    let mut report = Report::new(text);
    report.heading(text).text(text).table(table.clone()).details(text, table);
    report.plot(Plot::lines(text, [text; 2], series())).plot(Plot::scatter(text, [text; 2], series()));
    report.plot(Plot::histogram(text, text, values)).plot(Plot::intervals(text, text, [(text, [a, a, b])]));
    report.plot(Plot::heat_map(text, [text; 2], [values; 2], vec![vec![Some(a), None], vec![Some(b)]]));
    report
}

#[test]
fn users_text_stays_text_in_the_page_and_its_plots() {
    let shape = |text: &str| {
        let page = everything(text, [1.0, 2.0]).to_html();
        let document = parse(&page);
        let tags: Vec<_> = document.descendants().map(|node| node.tag_name().name().to_owned()).collect();
        let texts =
            document.descendants().filter(|node| node.is_text() && node.text().unwrap().trim() == text);
        let (all, plotted) = texts.fold((0, 0), |(all, plotted), node| {
            (all + 1, plotted + usize::from(node.ancestors().any(|node| node.has_tag_name("svg"))))
        });
        (tags, all, plotted)
    };
    let plain = shape("plain");
    assert_eq!((plain.1, plain.2), (25, 11));
    for text in ["</svg><script>x</script>", "\"><img src='x'/>", "&lt; & ]]> <!--", "</title></style>"] {
        assert_eq!(shape(text), plain, "{text}");
    }
}

#[test]
fn the_page_refers_to_nothing_outside_itself() {
    let page = everything("plain", [1.0, 2.0]).to_html();
    let document = parse(&page);
    let attributes: BTreeSet<_> =
        document.descendants().flat_map(|node| node.attributes()).map(|it| it.name()).collect();
    assert!(attributes.contains("viewBox") && !attributes.contains("src") && !attributes.contains("href"));
    assert!(["<script", "url(", "@import"].iter().all(|word| !page.contains(word)));
}

#[test]
fn any_numbers_can_be_plotted() {
    let plots = |values| everything("plain", values).to_html().matches("<svg").count();
    for values in [[0.0, 0.0], [-1e299, 1e299], [1e-300, 2e-300], [1e15, 1e15 + 1.0], [2.0, 1.0], [0.0, 2e-8]]
    {
        assert_eq!(plots(values), 5, "{values:?}");
    }
    assert_eq!(plots([f64::NAN, f64::INFINITY]), 0);
}

#[test]
fn csv_keeps_numbers_and_disarms_formulas() {
    let mut table = Table::new(["=name", "value"]);
    for text in ["=1+1", " @SUM(A1)", "-2", "a;+b", "say \"hi\",\nthen go", "well-kept"] {
        table.row([text.into(), Cell::fixed(-0.125, 1)]);
    }
    table.row([u64::MAX.into()]);
    let expected = "'=name,value\n'=1+1,-0.125\n' @SUM(A1),-0.125\n'-2,-0.125\na;'+b,-0.125\n\
                    \"say \"\"hi\"\",\nthen go\",-0.125\nwell-kept,-0.125\n18446744073709551615,\n";
    assert_eq!(table.to_csv(), expected);
}

#[test]
fn the_terminal_aligns_by_width_and_is_sent_no_commands() {
    let mut table = Table::new(["name", "score"]);
    table.row(["戦車".into(), Cell::interval(0.6234, 0.551, 0.69)]);
    table.row(["a\x1b[2J\nb".into(), Cell::fixed(-0.001, 1)]);
    let expected =
        "name                   score\n戦車     0.62 (0.55 to 0.69)\na\u{fffd}[2J b                  0.0\n";
    assert_eq!(table.to_string(), expected);
}

#[test]
fn a_wide_table_fits_100_columns_and_loses_nothing() {
    let mut table = Table::new((0..30).map(|column| format!("column{column}")));
    table.row(
        ["車".repeat(20).into(), "§".repeat(300).into()].into_iter().chain((1000..1028_u32).map(Cell::from)),
    );
    let text = Report::new("word ".repeat(50)).table(table).to_string();
    assert!(text.lines().all(|line| line.width() <= 100), "{text}");
    assert_eq!((text.matches('§').count(), text.matches("word").count()), (300, 50));
    assert!((1000..1028).all(|number| text.contains(&number.to_string())));
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/report.html");
    let error = Report::new("A").save_html(&path).unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot write {}: ", path.display())), "{error}");
}

#[test]
fn the_intervals_of_a_column_have_the_same_decimals() {
    let mut table = Table::new(["score"]);
    for [value, low, high] in [[33.14, 27.0, 39.28], [44.8, 42.4, 47.2], [0.3, 0.3, 0.1 + 0.2]] {
        table.row([Cell::interval(value, low, high)]);
    }
    let expected = ["score", "33.1 (27.0 to 39.3)", "44.8 (42.4 to 47.2)", "0.3 (0.3 to 0.3)"];
    assert_eq!(table.to_string().lines().map(str::trim).collect::<Vec<_>>(), expected);
    assert!(Report::new("A").table(table).to_html().contains(">33.1 (27.0 to 39.3)<"));
}
