//! The loss curve, and its picture.

use plotters::prelude::{
    BLACK, ChartBuilder, Color, IntoDrawingArea, LineSeries, PathElement, RGBColor, SVGBackend, WHITE,
};

const SERIES: [(&str, RGBColor); 2] =
    [("training", RGBColor(0, 114, 178)), ("validation", RGBColor(213, 94, 0))];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    /// How many positions had been trained on.
    pub positions: u64,
    /// The mean loss of the batches since the last point.
    pub training: f64,
    pub validation: f64,
}

pub(crate) fn to_svg(curve: &[Point]) -> Result<String, Box<dyn std::error::Error>> {
    let millions = |point: &Point| point.positions as f64 / 1e6;
    let losses = || curve.iter().flat_map(|point| [point.training, point.validation]);
    let (low, high) = (losses().fold(f64::MAX, f64::min), losses().fold(0.0, f64::max));

    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (800, 480)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(64)
            .build_cartesian_2d(0.0..curve.last().map_or(1.0, millions), 0.98 * low..1.02 * high)?;
        chart.configure_mesh().max_light_lines(0).x_desc("millions of positions").y_desc("loss").draw()?;
        for (index, (name, color)) in SERIES.into_iter().enumerate() {
            let points =
                curve.iter().map(|point| (millions(point), [point.training, point.validation][index]));
            chart
                .draw_series(LineSeries::new(points, color.stroke_width(2)))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], color.stroke_width(2)));
        }
        chart.configure_series_labels().background_style(WHITE).border_style(BLACK).draw()?;
        area.present()?;
    }
    Ok(svg)
}
