//! Laws about positions as values: which are valid, which are equal, and what their symmetries are.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::{
    Check, Law, Verdict,
    fields::{AnnuvinFields, DualHexFields, Fields, with_fields},
    literal::{ends_of, is_capture},
};
use crate::{
    AnyPosition, Game, InvalidPosition, Player, annuvin, dualhex, testing::random::Random,
};

laws! {
    VALID_POSITIONS {
        name: "valid-positions",
        claim: "Fields are accepted as a position exactly when they pass the listed checks, and a refusal names a \
            check that they fail.",
        why: "The checks are written out here a second time, and each field is changed in turn.",
        catches: "a check that is missing, or a bound that is out by one.",
        check: Check::Position(|position| with_fields!(position, valid_positions)),
    }
    EQUALITY_COVERS_EACH_FIELD {
        name: "equality-covers-each-field",
        claim: "Positions are equal exactly when all their fields are, and have the same key exactly when all but \
            Ludii's counters are.",
        why: "A position holds nothing but its fields and what follows from them, and a key mixes them into 64 bits.",
        catches: "an equality or a key that leaves out the turn's first stone, the size or a budget.",
        check: Check::Position(|position| with_fields!(position, equality_covers_each_field)),
    }
    SYMMETRIES_ARE_AS_LISTED {
        name: "symmetries-are-as-listed",
        claim: "Each symmetry maps moves and positions as its geometry says, and its inverse maps them back.",
        why: "The four symmetries of DualHex and the twelve of Annuvin are written out here a second time.",
        catches: "a list that has one symmetry twice, or a rotation that is taken for its own inverse.",
        check: Check::Position(symmetries_are_as_listed),
    }
    CANONICAL_KEYS {
        name: "canonical-keys",
        claim: "Positions have the same canonical key exactly when a symmetry maps one to the other.",
        why: "The symmetries form a group, so each image has the same set of images, and the least is chosen.",
        catches: "a key that forgets to map the turn's first stone or the moving stone.",
        check: Check::Position(|position| with_fields!(position, canonical_keys)),
    }
}

fn valid_positions<F: Fields>(position: &F::Position, fields: &F) -> Verdict {
    ensure_eq!(fields.faults(), [], "the checks that the position fails");
    let edits = fields.edits(&mut Random::new(position.key()));
    for edit in &edits {
        let faults = edit.faults();
        let built = edit.build();
        let line = edit.line();
        for made in [built, line.parse()] {
            match made {
                Ok(accepted) => {
                    ensure!(faults.is_empty(), "`{line}` is accepted, in spite of {faults:?}");
                    ensure_eq!(F::of(&accepted), *edit, "the fields of `{line}`");
                }
                Err(error) => {
                    ensure!(
                        faults.contains(&error),
                        "`{line}` is refused for {error:?}, and not for {faults:?}"
                    );
                }
            }
        }
    }
    // In DualHex the mover follows from the stones, so a line may only confirm it.
    if let AnyPosition::DualHex(at) = (*position).into() {
        let mut parts = fields.parts();
        parts.retain(|part| !fields.is_default(part));
        for player in [Player::White, Player::Black] {
            let line = format!("{} mover={player}", parts.join(" "));
            let expected = if at.mover() == Some(player) {
                Ok(*position)
            } else {
                Err(InvalidPosition::Mover)
            };
            ensure_eq!(line.parse(), expected, "`{line}`");
        }
    }
    Ok(edits.len() as u64)
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn equality_covers_each_field<F: Fields>(position: &F::Position, fields: &F) -> Verdict {
    let any: AnyPosition = (*position).into();
    // The copy has not been played, so it knows nothing of how the position was reached.
    let copy = fields.build().map_err(|error| error.to_string())?;
    ensure_eq!(copy, *position, "the position that is built from its fields");
    ensure_eq!(
        (copy.key(), hash(copy)),
        (position.key(), hash(position)),
        "the copy's key and hash"
    );
    ensure_eq!(
        hash(Into::<AnyPosition>::into(copy)),
        hash(any),
        "the copy's hash as an AnyPosition"
    );
    let first_turn = position.turns().next();
    let mut cases = 0;
    for edit in fields.edits(&mut Random::new(position.key())) {
        let Ok(other) = edit.build() else { continue };
        ensure!(other != *position && other.into() != any, "{other} is taken to be equal");
        ensure!(hash(other) != hash(position), "{other} has the same hash");
        if let Some((ours, theirs)) = first_turn.zip(other.turns().next()) {
            let is_same = ours.moves() == theirs.moves() && ours.position() == theirs.position();
            ensure_eq!(ours == theirs, is_same, "whether {other} has the same first turn");
        }
        ensure_eq!(
            other.key() == position.key(),
            edit.keyed() == fields.keyed(),
            "whether {other} has the same key"
        );
        cases += 1;
    }
    Ok(cases)
}

fn symmetries_are_as_listed(position: &AnyPosition) -> Verdict {
    let mut random = Random::new(position.key());
    match position {
        AnyPosition::DualHex(at) => dualhex_symmetries(at, &mut random),
        AnyPosition::Annuvin(at) => annuvin_symmetries(at, &mut random),
    }
}

fn dualhex_symmetries(position: &dualhex::Position, random: &mut Random) -> Verdict {
    use dualhex::Symmetry::{self, Both, HalfTurn, Identity, SwapAxes};
    let fields = DualHexFields::of(position);
    let size = position.size();
    let moves = fields.indexed_moves();
    ensure_eq!(Symmetry::ALL, [Identity, HalfTurn, SwapAxes, Both], "the symmetries");
    for (index, expected) in fields.images().into_iter().enumerate() {
        let symmetry = Symmetry::ALL[index];
        let image = symmetry.map_position(position);
        ensure_eq!(Ok(image), expected.build(), "the image under {symmetry:?}");
        ensure_eq!(
            symmetry.inverse().map_position(&image),
            *position,
            "the inverse of {symmetry:?}"
        );
        let mv = moves[random.below(moves.len())];
        let mapped = fields.image_of(mv, index);
        ensure_eq!(symmetry.map_move(size, mv), Some(mapped), "{mv} under {symmetry:?}");
        ensure_eq!(
            symmetry.inverse().map_move(size, mapped),
            Some(mv),
            "{mv}, mapped back from {symmetry:?}"
        );
        for stray in fields.stray_moves(random) {
            ensure_eq!(symmetry.map_move(size, stray), None, "{stray} under {symmetry:?}");
        }
    }
    Ok(1)
}

fn annuvin_symmetries(position: &annuvin::Position, random: &mut Random) -> Verdict {
    use annuvin::{Move, Symmetry};
    let fields = AnnuvinFields::of(position);
    let moves = fields.indexed_moves();
    let mut strays = fields.stray_moves(random);
    strays.retain(|&mv| ends_of(mv).is_some_and(|(from, to)| from != to));
    for (index, expected) in fields.images().into_iter().enumerate() {
        let symmetry = Symmetry::ALL[index];
        let image = symmetry.map_position(position);
        ensure_eq!(Ok(image), expected.build(), "the image under {symmetry:?}");
        ensure_eq!(
            symmetry.inverse().map_position(&image),
            *position,
            "the inverse of {symmetry:?}"
        );
        for mv in [moves[random.below(moves.len())], Move::Stop, Move::Pass] {
            let ends = ends_of(mv)
                .map(|(from, to)| [from, to].map(|cell| AnnuvinFields::image_of(cell, index)));
            let mapped = match ends {
                Some([from, to]) if is_capture(mv) => Move::Capture { from, to },
                Some([from, to]) => Move::Quiet { from, to },
                None => mv,
            };
            ensure_eq!(symmetry.map_move(mv), Some(mapped), "{mv} under {symmetry:?}");
            ensure_eq!(
                symmetry.inverse().map_move(mapped),
                Some(mv),
                "{mv}, mapped back from {symmetry:?}"
            );
        }
        for &stray in &strays {
            ensure_eq!(symmetry.map_move(stray), None, "{stray} under {symmetry:?}");
        }
    }
    Ok(1)
}

fn canonical_keys<F: Fields>(position: &F::Position, fields: &F) -> Verdict {
    let key = position.canonical_key();
    let images = Vec::from_iter(fields.images().iter().map(F::keyed));
    let mut is_key_of_an_image = false;
    for image in &images {
        let image = image.build().map_err(|error| error.to_string())?;
        ensure_eq!(image.canonical_key(), key, "the canonical key of {image}");
        is_key_of_an_image |= image.key() == key;
    }
    ensure!(is_key_of_an_image, "the canonical key is no image's key");
    for edit in fields.edits(&mut Random::new(key)) {
        let Ok(other) = edit.build() else { continue };
        ensure_eq!(
            other.canonical_key() == key,
            images.contains(&edit.keyed()),
            "whether {other} has the same key"
        );
    }
    Ok(images.iter().any(|image| *image != fields.keyed()).into())
}
