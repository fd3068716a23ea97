//! Every constant of the search. With the `tune` feature they can be changed at run time.
//!
//! Margins are in centipawns, and reductions in 1,024ths of a ply.

macro_rules! params {
    ($($name:ident = $value:literal in $min:literal ..= $max:literal;)*) => {
        /// The constants of the search.
        #[derive(Clone, Debug)]
        pub struct Params {
            $(#[cfg(feature = "tune")] $name: i32,)*
        }

        impl Params {
            const DEFAULT: Params = Params { $(#[cfg(feature = "tune")] $name: $value,)* };

            $(
                #[inline(always)]
                pub(crate) const fn $name(&self) -> i32 {
                    #[cfg(feature = "tune")]
                    return self.$name;
                    #[cfg(not(feature = "tune"))]
                    return $value;
                }
            )*
        }

        #[cfg(feature = "tune")]
        impl Params {
            /// Each constant's name, default, least and greatest value.
            pub const ALL: &[(&str, i32, i32, i32)] = &[$((stringify!($name), $value, $min, $max),)*];

            /// Sets a constant to the nearest value in its range. An unknown name changes nothing.
            pub fn set(&mut self, name: &str, value: i32) {
                match name {
                    $(stringify!($name) => self.$name = value.clamp($min, $max),)*
                    _ => {}
                }
            }
        }
    };
}

impl Default for Params {
    fn default() -> Params {
        Params::DEFAULT
    }
}

params! {
    // Time.
    game_plies = 140 in 80..=240;
    fewest_moves_left = 18 in 8..=40;
    sudden_death_moves = 36 in 20..=80;
    overrun = 4 in 2..=8;
    target_percent = 70 in 30..=120;
    forced_percent = 25 in 5..=100;
    doubt_percent = 50 in 0..=150;
    stability_percent = 5 in 0..=12;
    fall_scale = 200 in 50..=600;
    share_percent = 100 in 0..=200;

    // Aspiration windows.
    aspiration_depth = 3 in 2..=8;
    aspiration_width = 20 in 4..=80;
    aspiration_score_scale = 9000 in 2000..=40000;
    aspiration_growth_percent = 45 in 20..=120;

    // The learned correction of the evaluation.
    correction_weight = 64 in 0..=200;
    correction_rate = 128 in 16..=320;

    // Second thoughts on the parent's reduction.
    regret_reduction = 3 in 1..=8;
    relief_margin = 200 in 0..=600;

    // Cutoffs before any move.
    table_trust_depth = 5 in 0..=12;
    razor_base = 520 in 100..=1200;
    razor_per_depth = 330 in 100..=700;
    standing_depth = 14 in 4..=20;
    standing_per_depth = 105 in 40..=220;
    standing_unseen = 24 in 0..=60;
    standing_improving = 2000 in 0..=3000;
    standing_worsening = 340 in 0..=1000;
    standing_history_scale = 300 in 100..=900;
    pass_base = 400 in 0..=800;
    pass_per_depth = 20 in 0..=60;
    pass_reduction = 5 in 3..=8;
    pass_depth_scale = 3 in 2..=6;
    pass_surplus_scale = 250 in 80..=700;
    unguided_depth = 6 in 3..=10;
    probcut_depth = 3 in 3..=8;
    probcut_margin = 220 in 80..=500;
    probcut_improving = 60 in 0..=150;
    probcut_reduction = 4 in 3..=6;
    table_probcut_margin = 450 in 150..=1000;

    // Pruning of moves.
    late_base = 3 in 1..=14;
    late_scale = 64 in 24..=160;
    capture_futility_depth = 7 in 2..=12;
    capture_futility_base = 260 in 0..=700;
    capture_futility_per_depth = 250 in 80..=500;
    tactical_exchange_per_depth = 170 in 50..=450;
    history_floor_per_depth = 4300 in 1000..=9000;
    history_per_ply = 3600 in 1500..=9000;
    futility_depth = 12 in 4..=16;
    futility_base = 150 in 0..=450;
    futility_per_depth = 130 in 50..=260;
    futility_above_alpha = 100 in 0..=250;
    quiet_exchange = 28 in 8..=80;

    // Extensions.
    singular_depth = 6 in 4..=10;
    singular_table_slack = 3 in 1..=5;
    singular_margin = 80 in 30..=240;
    singular_former_pv = 80 in 0..=200;
    double_margin = 30 in -20..=200;
    double_pv_margin = 280 in 0..=700;

    // Reductions.
    reduction_scale = 530 in 300..=800;
    reduction_base = 1350 in 0..=2600;
    reduction_per_move = 50 in 0..=100;
    reduction_wide_window = 760 in 0..=1600;
    reduction_not_improving = 190 in 0..=400;
    reduction_former_pv = 1400 in 0..=3000;
    reduction_pv = 1000 in 0..=2200;
    reduction_proven_pv = 1000 in 0..=2200;
    reduction_cut = 2700 in 800..=4000;
    reduction_unguided = 1000 in 0..=2200;
    reduction_table_capture = 1300 in 0..=2600;
    reduction_refuted = 1100 in 0..=2400;
    reduction_table_move = 1900 in 0..=3200;
    reduction_check = 0 in -1000..=2000;
    reduction_correction = 4 in 0..=16;
    reduction_history = 100 in 30..=220;
    quiet_merit_base = 1500 in -3000..=7000;
    capture_merit_base = 4500 in 0..=9000;
    capture_merit_victim = 6 in 0..=14;
    deeper_margin = 50 in 10..=160;
    shallower_margin = 10 in 0..=50;
    unreduced_one_less = 3500 in 2000..=6000;
    unreduced_two_less = 5500 in 3500..=9000;
    raised_alpha_reduction = 2 in 0..=3;

    // Quiescence.
    quiescence_futility = 380 in 100..=800;
    quiescence_moves = 2 in 1..=6;
    quiescence_exchange = 80 in 0..=300;

    // Ordering.
    victim_weight = 7 in 2..=16;
    good_capture_scale = 18 in 6..=60;
    check_bonus = 6000 in 0..=24000;
    promotion_bonus = 2000 in 0..=16000;

    // Learning.
    bonus_per_depth = 140 in 50..=320;
    bonus_base = 80 in -100..=200;
    bonus_most = 1600 in 800..=3200;
    bonus_table_move = 300 in 0..=700;
    malus_per_depth = 650 in 150..=1100;
    malus_base = 200 in 0..=400;
    malus_most = 2700 in 1000..=4000;
    malus_per_move = 30 in 0..=70;
    refuted_percent = 80 in 0..=160;
    confirmed_bonus = 1500 in 0..=3000;
    swing_weight = 9 in 0..=20;
    swing_most = 1600 in 500..=3000;
    swing_base = 600 in 0..=1200;
    unanswered_base = 110 in 0..=300;
    unanswered_deep = 110 in 0..=250;
    unanswered_late = 160 in 0..=320;
    unanswered_surprise = 140 in 0..=300;
    unanswered_margin = 100 in 20..=300;
    unanswered_history_scale = 110 in 50..=300;
}
