//! Values that the JSON of several commands shares.

use yomisuji_board::Color;

/// What JSON calls a side.
pub fn color_name(color: Color) -> &'static str {
    ["black", "white"][color.index()]
}
