//! Pictures of positions, turned as Ludii draws them, with a1 at the bottom.
//!
//! A picture has a background of its own, so it looks the same on light and dark pages. It shows everything by shape,
//! lightness or a label, and never by hue.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{Ending, Record, standing};
use crate::{
    AnyMove, AnyPosition, Cell, Game, Outcome, Player, annuvin,
    dualhex::{self, Axis, Stone},
    escape,
};

/// The distance between neighbouring centres.
const STEP: f64 = 44.0;
const MARGIN: f64 = 12.0;
const INK: &str = "#1b1b1b";
const PAPER: &str = "#f5f1e8";
const WOOD: &str = "#dcc49a";
const MARK: &str = "#0b57a4";
const BOLD: &str = r#"font-weight="bold""#;

const SINE_OF_60: f64 = 0.866_025_403_784_438_6;

type Point = (f64, f64);

/// The distance between the centres of two cells. `core` has square roots only of integers.
fn distance(from: Cell, to: Cell) -> f64 {
    const SCALE: i64 = 1 << 24;
    let dx = i64::from(from.x()) - i64::from(to.x());
    let dy = i64::from(from.y()) - i64::from(to.y());
    // Columns and rows meet at 120°.
    let square = dx * dx - dx * dy + dy * dy;
    STEP * (square * SCALE * SCALE).isqrt() as f64 / SCALE as f64
}

/// `ceil` for a positive number, which `core` lacks too.
fn round_up(number: f64) -> f64 {
    let whole = f64::from(number as u32);
    if whole < number { whole + 1.0 } else { whole }
}

/// The centre of the cell in column `x` and row `y`, which may lie off the board or between cells.
fn point(x: f64, y: f64) -> Point {
    ((x - y) * STEP * SINE_OF_60, -(x + y) * STEP / 2.0)
}

fn centre(cell: Cell) -> Point {
    point(cell.x().into(), cell.y().into())
}

fn fill(player: Player) -> &'static str {
    if player == Player::White { "#fff" } else { INK }
}

fn stone_style(colour: Player) -> String {
    format!(r#"fill="{}" stroke="{INK}" stroke-width="1.5""#, fill(colour))
}

/// The style of a line that marks something.
fn pen(width: u8) -> String {
    format!(r#"stroke="{MARK}" stroke-width="{width}""#)
}

#[derive(Default)]
struct Canvas {
    body: String,
    /// The furthest that anything reaches to either side, upwards and downwards.
    side: f64,
    up: f64,
    down: f64,
}

impl Canvas {
    fn add(&mut self, element: &str) {
        self.body.push_str(element);
        self.body.push('\n');
    }

    fn cover(&mut self, (x, y): Point, half_width: f64, half_height: f64) {
        self.side = self.side.max(x.abs() + half_width);
        self.up = self.up.max(half_height - y);
        self.down = self.down.max(y + half_height);
    }

    fn shape(&mut self, tag: &str, points: impl IntoIterator<Item = Point>, style: &str) {
        let points: Vec<String> =
            points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.add(&format!(r#"<{tag} points="{}" {style}/>"#, points.join(" ")));
    }

    fn circle(&mut self, (x, y): Point, radius: f64, style: &str) {
        self.add(&format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {style}/>"#));
    }

    fn text(&mut self, at @ (x, y): Point, text: &str, style: &str) {
        self.cover(at, 3.9 * text.chars().count() as f64, 10.0);
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        self.add(&format!(r#"<text x="{x:.1}" y="{:.1}" {style}>{text}</text>"#, y + 5.0));
    }

    /// A line of text under everything drawn so far.
    fn caption(&mut self, text: &str, style: &str) {
        self.text((0.0, self.down + 12.0), text, style);
    }

    fn hexagon(&mut self, cell: Cell, scale: f64, style: &str) {
        let x = f64::from(cell.x());
        let y = f64::from(cell.y());
        let corners = [(2, 1), (1, 2), (-1, 1), (-2, -1), (-1, -2), (1, -1)];
        let third = |thirds: i32| scale * f64::from(thirds) / 3.0;
        self.shape("polygon", corners.map(|(dx, dy)| point(x + third(dx), y + third(dy))), style);
        self.cover(centre(cell), STEP * 0.6, STEP * 0.6);
    }

    /// The cells, with letters below the first cell of each column and numbers before each row's.
    fn board(&mut self, cells: &[Cell], label_gap: f64) {
        for &cell in cells {
            self.hexagon(cell, 1.0, &format!(r##"fill="{WOOD}" stroke="#6b5836""##));
            let x = f64::from(cell.x());
            let y = f64::from(cell.y());
            let name = cell.to_string();
            if !cells.iter().any(|other| other.x() == cell.x() && other.y() < cell.y()) {
                self.text(point(x, y - label_gap), &name[..1], "");
            }
            if !cells.iter().any(|other| other.y() == cell.y() && other.x() < cell.x()) {
                self.text(point(x - label_gap, y), &name[1..], "");
            }
        }
    }

    fn disc(&mut self, cell: Cell, colour: Player) {
        self.circle(centre(cell), 14.0, &stone_style(colour));
    }

    fn cross(&mut self, cell: Cell, colour: Player) {
        let (x, y) = centre(cell);
        let arm: [Point; 3] = [(0.0, 6.0), (8.0, 14.0), (14.0, 8.0)];
        let turns: [fn(Point) -> Point; 4] =
            [|(a, b)| (a, b), |(a, b)| (b, -a), |(a, b)| (-a, -b), |(a, b)| (-b, a)];
        let outline =
            turns.into_iter().flat_map(|turn| arm.map(turn)).map(|(dx, dy)| (x + dx, y + dy));
        self.shape("polygon", outline, &stone_style(colour));
    }

    fn arrow(&mut self, from: Cell, to: Cell) {
        let length = distance(from, to);
        let [from, to] = [from, to].map(centre);
        let dx = (to.0 - from.0) / length;
        let dy = (to.1 - from.1) / length;
        let back = |by: f64, aside: f64| (to.0 - by * dx - aside * dy, to.1 - by * dy + aside * dx);
        let head = [back(13.0, 0.0), back(26.0, 7.0), back(26.0, -7.0)];
        self.shape("polyline", [from, back(22.0, 0.0)], &pen(3));
        self.shape("polygon", head, &format!(r#"fill="{MARK}""#));
    }
}

/// The record's last position as an SVG document.
pub fn draw(record: &Record) -> String {
    let mut canvas = Canvas::default();
    let mut key = match record.position() {
        AnyPosition::DualHex(position) => draw_dualhex(&mut canvas, position, record),
        AnyPosition::Annuvin(position) => draw_annuvin(&mut canvas, position, record),
    };
    key.extend(record.tags().map(|(tag, text)| format!("{tag}: {}", escape(text, 80))));
    let title = format!("{}: {}", record.game(), caption(record));
    canvas.caption(&title, BOLD);
    for line in &key {
        canvas.caption(line, r#"font-size="12""#);
    }
    let side = round_up(canvas.side + MARGIN);
    let up = round_up(canvas.up + MARGIN);
    let down = round_up(canvas.down + MARGIN);
    let width = 2.0 * side;
    let height = up + down;
    let body = canvas.body;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{side} -{up} {width} {height}" role="img" font-family="sans-serif" font-size="13" text-anchor="middle" fill="{INK}" stroke-linejoin="round" stroke-linecap="round">
<title>{title}</title>
<rect x="-{side}" y="-{up}" width="{width}" height="{height}" rx="10" fill="{PAPER}"/>
{body}</svg>
"#
    )
}

/// How the game stands, in a few words.
fn caption(record: &Record) -> String {
    match record.ending().zip(record.result()) {
        Some((ending, Outcome::Draw)) => format!("drawn by {ending}"),
        Some((Ending::Time, winner)) => format!("{winner} wins on time"),
        Some((ending, winner)) => format!("{winner} wins by {ending}"),
        None => standing(record.position()).to_string(),
    }
}

/// Draws the board, and returns the lines that explain its marks.
fn draw_dualhex(canvas: &mut Canvas, position: &dualhex::Position, record: &Record) -> Vec<String> {
    let board = position.board();
    let low = -0.9;
    let high = f64::from(board.size().get()) - 0.1;
    let middle = (low + high) / 2.0;
    for (player, name) in [(Player::White, "White"), (Player::Black, "Black")] {
        let at = |across, along| {
            if player == Player::White { point(across, along) } else { point(along, across) }
        };
        for (edge, label) in [(low, low - 1.3), (high, high + 0.7)] {
            let wedge = [at(edge, low), at(edge, high), point(middle, middle)];
            canvas.shape("polygon", wedge, &format!(r#"fill="{}" stroke="{INK}""#, fill(player)));
            for corner in wedge {
                canvas.cover(corner, 0.0, 0.0);
            }
            canvas.text(at(label, middle + (label - edge) / 2.0), name, BOLD);
        }
    }
    let cells: Vec<Cell> = dualhex::rules::board(board.size()).iter().collect();
    canvas.board(&cells, 1.3);

    let mut key = Vec::new();
    if let Some(chain) = Axis::ALL.into_iter().find_map(|axis| position.winning_chain(axis)) {
        for cell in chain.iter() {
            canvas.hexagon(cell, 0.93, &format!(r##"fill="#a9cdee" {}"##, pen(3)));
            for next in chain.iter().filter(|&next| next > cell && next.distance(cell) == 1) {
                canvas.shape("polyline", [cell, next].map(centre), &pen(7));
            }
        }
        key.push("linked cells: the winning chain".into());
    }
    for (cell, stone) in cells.iter().filter_map(|&cell| Some((cell, board.get(cell)?))) {
        let colour = stone.counts_for(Axis::Colour);
        match stone {
            Stone::WhiteDisc | Stone::BlackDisc => canvas.disc(cell, colour),
            Stone::WhiteCross | Stone::BlackCross => canvas.cross(cell, colour),
        }
    }
    if let Some(AnyMove::DualHex(last)) = record.moves().last() {
        let contrast = fill(!last.stone.counts_for(Axis::Colour));
        canvas.circle(centre(last.cell), 3.5, &format!(r#"fill="{contrast}""#));
        key.insert(0, format!("dot: the last move, {last}"));
    }
    key
}

/// Draws the board, and returns the lines that explain its marks.
fn draw_annuvin(canvas: &mut Canvas, position: &annuvin::Position, record: &Record) -> Vec<String> {
    canvas.board(&annuvin::rules::board().iter().collect::<Vec<_>>(), 0.85);
    let mut key = Vec::new();
    for player in Player::ALL {
        let stones = position.stones(player);
        for cell in stones {
            canvas.disc(cell, player);
        }
        key.push(format!(
            "{player}: {} of 6 stones, budget {}",
            stones.len(),
            position.budget(player)
        ));
    }

    let mut last_turn = Vec::new();
    let mut last_mover = None;
    for (before, &mv) in record.positions().zip(record.moves()) {
        if last_mover != before.mover() {
            last_mover = before.mover();
            last_turn.clear();
        }
        if let AnyMove::Annuvin(mv) = mv {
            last_turn.push(mv);
        }
    }
    for (from, to) in last_turn.iter().filter_map(|mv| mv.leg()) {
        canvas.arrow(from, to);
    }
    if !last_turn.is_empty() {
        let words: Vec<String> = last_turn.iter().map(ToString::to_string).collect();
        key.push(format!("arrows: {}", words.join(" ")));
    }
    if position.moving().is_none() {
        return key;
    }
    let ends: Vec<Cell> = position.legal_moves().filter_map(|mv| Some(mv.leg()?.1)).collect();
    let dashed = format!(r#"fill="none" {} stroke-dasharray="3 5""#, pen(2));
    for &end in &ends {
        canvas.circle(centre(end), 18.0, &dashed);
    }
    if !ends.is_empty() {
        key.push("dashed rings: where the next leg may end".into());
    }
    key
}
