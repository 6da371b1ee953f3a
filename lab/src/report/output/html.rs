//! One self-contained page.

use std::fmt::{self, Display, Formatter, Write};

use super::{Block, Report, Table, printable, svg};

/// Tells the browser to fetch and run nothing, should escaping ever miss something.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(super) struct Page<'a>(pub &'a Report);

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let title = Escaped(&self.0.title);
        writeln!(f, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>")?;
        writeln!(f, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>")?;
        writeln!(f, "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\"/>")?;
        writeln!(f, "<title>{title}</title>\n<style>\n{}</style>\n</head>", include_str!("page.css"))?;
        writeln!(f, "<body>\n<main>\n<h1>{title}</h1>")?;
        self.0.blocks.iter().try_for_each(|block| write_block(f, block))?;
        writeln!(f, "</main>\n</body>\n</html>")
    }
}

fn write_block(f: &mut Formatter<'_>, block: &Block) -> fmt::Result {
    match block {
        Block::Heading(heading) => writeln!(f, "<h2>{}</h2>", Escaped(heading)),
        Block::Text(text) => writeln!(f, "<p>{}</p>", Escaped(text)),
        Block::Table(table) => write_table(f, table),
        Block::Details(summary, table) => {
            writeln!(f, "<details>\n<summary>{}</summary>", Escaped(summary))?;
            write_table(f, table)?;
            writeln!(f, "</details>")
        }
        Block::Plots(plots) => {
            writeln!(f, "<div class=\"plots\">")?;
            for plot in plots {
                let picture = svg::draw(plot).unwrap_or_else(|| "<p>There is nothing to plot.</p>".into());
                writeln!(
                    f,
                    "<figure>\n<figcaption>{}</figcaption>\n{picture}</figure>",
                    Escaped(&plot.title)
                )?;
            }
            writeln!(f, "</div>")
        }
    }
}

fn write_table(f: &mut Formatter<'_>, table: &Table) -> fmt::Result {
    let class = |column| if table.is_numeric(column) { " class=\"number\"" } else { "" };
    let classes: Vec<_> = (0..table.columns.len()).map(class).collect();
    write!(f, "<div class=\"table\"><table>\n<thead><tr>")?;
    for (name, class) in table.columns.iter().zip(&classes) {
        write!(f, "<th{class}>{}</th>", Escaped(name))?;
    }
    writeln!(f, "</tr></thead>\n<tbody>")?;
    for row in table.shown() {
        write!(f, "<tr>")?;
        for (cell, class) in row.iter().zip(&classes) {
            write!(f, "<td{class}>{}</td>", Escaped(cell))?;
        }
        writeln!(f, "</tr>")?;
    }
    writeln!(f, "</tbody>\n</table></div>")
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(letter),
        })
    }
}
