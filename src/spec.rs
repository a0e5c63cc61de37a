//! The rules in prose, with pictures. These are the pages of the folder `spec/`.
//!
//! Begin with [`dualhex`] or [`annuvin`]. Each section there is one [`Rule`](crate::Rule), and its
//! example is a record that you can read:
//!
//! ```
//! # #[cfg(feature = "alloc")] {
//! use hexrules::{Rule, record::Record};
//!
//! let refusal = "game: dualhex 3\n1. WD@b2".parse::<Record>().unwrap_err();
//! assert_eq!(refusal.rule(), Some(Rule::Opening));
//! # }
//! ```

macro_rules! page {
    ($page:ident $(, $picture:literal)* $(,)?) => {
        // The first definition of a link wins, so these replace the pages' links to each other.
        #[doc = "[dualhex]: crate::spec::dualhex\n[annuvin]: crate::spec::annuvin"]
        #[doc = "[notation]: crate::spec::notation\n[protocol]: crate::spec::protocol"]
        #[doc = "[why]: crate::spec::why\n[solved]: crate::spec::solved\n"]
        #[doc = include_str!(concat!("../spec/", stringify!($page), ".md"))]
        // rustdoc copies no images, so each travels inside the page, and a script puts it in place.
        $(#[doc = concat!(
            "<script type='text/plain' id='pictures/", $picture, ".svg'>",
            include_str!(concat!("../spec/pictures/", $picture, ".svg")),
            "</script>",
        )])*
        #[doc = "<script>for (const img of document.querySelectorAll('.docblock img')) img.src = \
                 'data:image/svg+xml,' + \
                 encodeURIComponent(document.getElementById(img.getAttribute('src')).text)</script>"]
        pub mod $page {}
    };
}

page! {
    dualhex, "dualhex-game", "dualhex-board", "dualhex-sides", "dualhex-stones", "dualhex-colour-win",
    "dualhex-shape-win", "dualhex-immediate-end", "dualhex-mover-priority",
}
page! {
    annuvin, "annuvin-setup", "annuvin-capture", "annuvin-leg", "annuvin-quiet-leg",
    "annuvin-capture-chain", "annuvin-flawless-win", "annuvin-win-timing", "annuvin-pass",
    "annuvin-stale-budget",
}
page! { why, "dualhex-full-board", "dualhex-median", "annuvin-capture", "annuvin-stale-budget" }
page! { notation }
page! { protocol }
page! { laws }
page! { solved }
