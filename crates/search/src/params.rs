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
            /// Each constant's name, default value, least value and greatest value.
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
    // Time management.
    game_plies = 140 in 80..=240;
    min_moves_left = 18 in 8..=40;
    sudden_death_moves = 36 in 20..=80;
    hard_limit_ratio = 5 in 2..=8;
    hard_limit_percent = 60 in 20..=80;
    soft_limit_percent = 70 in 30..=120;
    single_move_percent = 25 in 5..=100;
    instability_percent = 50 in 0..=150;
    stability_percent = 5 in 0..=12;
    falling_eval_scale = 200 in 50..=600;
    node_fraction_percent = 100 in 0..=200;

    // Thread voting, and how the helper threads differ from the main one.
    vote_base = 14 in 1..=60;
    helper_lmr = 64 in 0..=256;
    helper_aspiration = 4 in 0..=8;

    // Aspiration windows.
    aspiration_depth = 5 in 2..=8;
    aspiration_delta = 59 in 4..=80;
    aspiration_score_scale = 9000 in 2000..=40000;
    aspiration_growth_percent = 49 in 20..=120;

    // The gain that is needed to decline a promotion.
    promotion_margin = 15 in 0..=40;

    // Correction history.
    correction_weight = 123 in 0..=200;
    correction_rate = 133 in 16..=320;

    // Hindsight extension and reduction.
    hindsight_extension_reduction = 3 in 1..=8;
    hindsight_reduction_margin = 242 in 0..=600;

    // TT cutoffs, razoring, reverse futility pruning (RFP), null move pruning (NMP), internal iterative
    // reduction (IIR) and ProbCut.
    tt_trust_depth = 5 in 0..=12;
    razor_base = 490 in 100..=1200;
    razor_per_depth = 243 in 100..=700;
    rfp_depth = 14 in 4..=20;
    rfp_per_depth = 116 in 40..=220;
    rfp_tt_miss = 30 in 0..=60;
    rfp_improving = 1915 in 0..=3000;
    rfp_worsening = 330 in 0..=1000;
    rfp_hand = 15 in 0..=80;
    rfp_hand_max = 5 in 2..=10;
    rfp_threat = 104 in 0..=250;
    rfp_stat_scale = 384 in 100..=900;
    nmp_base = 263 in 0..=800;
    nmp_per_depth = 22 in 0..=60;
    nmp_reduction = 5 in 3..=8;
    nmp_depth_scale = 3 in 2..=6;
    nmp_eval_scale = 316 in 80..=700;
    nmp_eval_max = 6 in 2..=10;
    iir_depth = 4 in 3..=10;
    probcut_depth = 3 in 3..=8;
    probcut_margin = 240 in 80..=500;
    probcut_improving = 61 in 0..=150;
    probcut_reduction = 4 in 3..=6;
    tt_probcut_margin = 499 in 150..=1000;

    // Late move pruning (LMP), and futility, history and SEE pruning.
    lmp_base = 6 in 1..=14;
    lmp_scale = 45 in 24..=160;
    capture_futility_depth = 7 in 2..=12;
    capture_futility_base = 179 in 0..=700;
    capture_futility_per_depth = 250 in 80..=500;
    capture_futility_history = 14 in 4..=32;
    see_history_scale = 26 in 12..=96;
    see_tactical_per_depth = 551 in 50..=900;
    history_pruning_per_depth = 5702 in 1000..=9000;
    history_pruning_prior = 3023 in 0..=8000;
    history_per_ply = 6407 in 1500..=9000;
    futility_depth = 12 in 4..=16;
    futility_base = 62 in 0..=450;
    futility_per_depth = 107 in 50..=260;
    futility_prior = 4294 in 0..=12000;
    futility_promotion = 196 in -200..=500;
    futility_above_alpha = 114 in 0..=250;
    see_quiet = 56 in 8..=80;

    // Singular extensions.
    singular_depth = 7 in 4..=10;
    singular_tt_slack = 3 in 1..=5;
    singular_margin = 111 in 30..=240;
    singular_tt_pv = 90 in 0..=200;
    ldse_depth = 7 in 0..=10;
    ldse_margin = 12 in -50..=200;
    negative_extension = 3 in 0..=4;
    cut_node_negative_extension = 2 in 0..=3;
    double_extension_margin = 34 in -20..=200;
    double_extension_pv = 280 in 0..=700;

    // Late move reductions (LMR).
    lmr_scale = 424 in 300..=800;
    lmr_base = 1329 in 0..=2600;
    lmr_per_move = 54 in 0..=100;
    lmr_move_count_max = 32 in 16..=64;
    lmr_window = 1059 in 0..=1600;
    lmr_not_improving = 142 in 0..=400;
    lmr_tt_pv = 1741 in 0..=3000;
    lmr_pv = 1106 in 0..=2200;
    lmr_tt_pv_proven = 1371 in 0..=2200;
    lmr_cut_node = 2994 in 800..=4000;
    lmr_no_tt_move = 1090 in 0..=2200;
    lmr_tt_capture = 1222 in 0..=2600;
    lmr_cutoff_count = 1204 in 0..=2400;
    lmr_cutoffs = 2 in 1..=5;
    lmr_tt_move = 1852 in 0..=3200;
    lmr_check = 137 in -1000..=2000;
    lmr_in_check = 910 in -600..=2000;
    lmr_capture = 186 in -1000..=1600;
    lmr_prior = 827 in 0..=1400;
    lmr_correction = 1 in 0..=16;
    lmr_stat_score = 119 in 30..=220;
    quiet_stat_base = 3235 in -3000..=7000;
    capture_stat_base = 5373 in 0..=9000;
    capture_stat_victim = 7 in 0..=14;
    lmr_deeper_margin = 44 in 10..=160;
    lmr_shallower_margin = 6 in 0..=50;
    full_search_one_less = 3072 in 2000..=6000;
    full_search_two_less = 5764 in 3500..=9000;
    raised_alpha_reduction = 1 in 0..=3;
    raised_alpha_depth = 16 in 8..=24;

    // Quiescence search.
    qsearch_futility = 189 in 100..=800;
    qsearch_moves = 2 in 1..=6;
    qsearch_see = 28 in 0..=300;

    // Move ordering.
    mvv_weight = 5 in 2..=16;
    good_capture_scale = 23 in 6..=60;
    capture_last_bonus = 4012 in 0..=12000;
    capture_promotion_bonus = 4227 in -3000..=8000;
    recapture_bonus = 1921 in 0..=8000;
    capture_escape_bonus = 3859 in 0..=10000;
    promotion_bonus = -272 in -6000..=10000;
    killer_bonus = 5160 in 0..=20000;
    drop_malus = 1322 in -4000..=14000;
    hanging_interposition = 18868 in 0..=32000;

    // The policy. Its terms, here and above, are for each unit of log-odds.
    policy_weight = 10919 in 1000..=16000;
    check_bonus = 2248 in -10000..=30000;
    ordinary_prior = 15 in -64..=160;

    // History bonus and malus, and the prior countermove (PCM) bonus.
    bonus_per_depth = 253 in 50..=320;
    bonus_base = 25 in -100..=200;
    bonus_max = 2212 in 800..=3200;
    bonus_tt_move = 337 in 0..=700;
    malus_per_depth = 655 in 150..=1100;
    malus_base = 188 in 0..=400;
    malus_max = 2943 in 1000..=4000;
    malus_per_move = 37 in 0..=70;
    refuted_malus_percent = 70 in 0..=160;
    refuted_move_count = 2 in 1..=4;
    pawn_history_percent = 43 in 20..=120;
    continuation_1 = 1062 in 500..=1600;
    continuation_2 = 741 in 200..=1200;
    continuation_3 = 262 in 0..=800;
    continuation_4 = 385 in 0..=1000;
    post_lmr_bonus = 1397 in 0..=3000;
    eval_history_weight = 8 in 0..=20;
    eval_history_max = 1375 in 500..=3000;
    eval_history_base = 168 in 0..=1200;
    pcm_base = 93 in 0..=300;
    pcm_deep = 121 in 0..=250;
    pcm_depth = 5 in 2..=9;
    pcm_move_count = 8 in 3..=16;
    pcm_stat_max = 300 in 100..=500;
    pcm_continuation_percent = 186 in 60..=300;
    pcm_late = 161 in 0..=320;
    pcm_surprise = 139 in 0..=300;
    pcm_margin = 91 in 20..=300;
    pcm_stat_scale = 103 in 50..=300;
}
