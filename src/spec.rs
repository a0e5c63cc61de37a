//! The rules in prose. These are the pages in `spec/`, where they also have pictures.

macro_rules! pages {
    ($($page:ident),+) => {$(
        // The first definition of a link wins, so these replace the pages' links to each other.
        #[doc = "[dualhex]: crate::spec::dualhex\n[annuvin]: crate::spec::annuvin"]
        #[doc = "[notation]: crate::spec::notation\n[protocol]: crate::spec::protocol\n"]
        #[doc = include_str!(concat!("../spec/", stringify!($page), ".md"))]
        #[doc = "<style>.docblock img { display: none }</style>"]
        pub mod $page {}
    )+};
}

pages!(dualhex, annuvin, notation, protocol, laws);
