//! A hand-in as a web page. It has no script and fetches nothing, and all that anyone wrote is escaped.

use super::{Work, svg};
use crate::lesson::{Chart, Page, Role, Series};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use html_escape::encode_quoted_attribute as escaped;
use std::collections::BTreeSet;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// `censuses` has each run's name and its census as CSV.
pub(super) fn page(data_tag: &str, work: &Work, pages: &[Page], censuses: &[(String, Vec<u8>)]) -> String {
    let (title, name) = (escaped(&work.title), escaped(&work.student.name));
    let download = |((run, csv), file): (&(String, Vec<u8>), &str)| {
        format!(
            "<p><a download=\"{file}.csv\" href=\"data:text/csv;base64,{}\">Every month of “{}”, as CSV</a></p>\n",
            STANDARD.encode(csv),
            escaped(run)
        )
    };
    format!(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n{data_tag}\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: {name}</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <h1>{title}</h1>\n<p><b>{name}</b></p>\n<p class=\"aside\">A lesson in Weald, on the seed {seed}</p>\n\
         <h2>Answers and findings</h2>\n{steps}<h2>Charts</h2>\n{charts}<h2>Data</h2>\n{downloads}{table}</body>\n</html>\n",
        style = include_str!("report.css"),
        seed = work.student.seed,
        steps = pages.iter().map(step).collect::<String>(),
        charts = work.charts.iter().map(figure).collect::<String>(),
        downloads = censuses.iter().zip(["first-run", "changed-run"]).map(download).collect::<String>(),
        table = table(&work.charts),
    )
}

fn step(page: &Page) -> String {
    let mut html: String =
        page.findings.iter().map(|finding| format!("<p>{}</p>\n", escaped(finding))).collect();
    if let Some(question) = &page.question {
        let (question, answer) = (escaped(question), escaped(page.answer.trim()));
        html += &format!("<p class=\"question\">{question}</p>\n<p class=\"answer\">{answer}</p>\n");
    }
    if html.is_empty() {
        return html;
    }
    format!("<h3><small>{}</small> {}</h3>\n{html}", page.kind.name(), escaped(&page.title))
}

fn figure(chart: &Chart) -> String {
    let entry = |series: &Series| {
        format!("<span>{}{}</span>", svg::sample(chart, series.role), escaped(&series.name))
    };
    let source = if chart.source.is_empty() { String::new() } else { format!("Recorded: {}", chart.source) };
    format!(
        "<figure>\n<figcaption><b>{}</b><small>{}</small></figcaption>\n{}\n<div class=\"key\">{}</div>\n</figure>\n",
        escaped(&chart.title),
        escaped(&source),
        svg::chart(chart),
        chart.series.iter().map(entry).collect::<String>(),
    )
}

/// A row for each year, and a column for each run on each chart.
fn table(charts: &[Chart]) -> String {
    let over_time = charts.iter().filter(|chart| chart.bar_width.is_none());
    let mut columns: Vec<_> =
        over_time.flat_map(|chart| chart.series.iter().map(move |series| (chart, series))).collect();
    columns.retain(|(_, series)| series.role != Role::Record);
    let years: BTreeSet<i64> =
        columns.iter().flat_map(|(_, series)| &series.points).map(|&[year, _]| year as i64).collect();
    let mut html = "<div class=\"table\"><table>\n<tr><th>Year</th>".to_owned();
    for (chart, series) in &columns {
        html += &format!("<th>{} ({})</th>", escaped(&chart.title), escaped(&series.name));
    }
    for year in years {
        html += &format!("</tr>\n<tr><td>{year}</td>");
        for (_, series) in &columns {
            let value = series.points.iter().find(|point| point[0] as i64 == year);
            let text = value.map(|[_, value]| ((10.0 * value).round() / 10.0).to_string());
            html += &format!("<td>{}</td>", text.unwrap_or_default());
        }
    }
    html + "</tr>\n</table></div>\n"
}
