//! The law about a game that is chosen at run time.

use super::{
    Check, Law, Verdict,
    fields::{Fields, with_fields},
};
use crate::{
    AnyMove, AnyPosition, Cell, Game, GameName, IllegalMove, InvalidPosition, PlayoutEvent, Rule,
    annuvin, dualhex, seeded, testing::random::Random,
};

laws! {
    ANY_POSITION_AGREES {
        name: "any-position-agrees",
        claim: "AnyPosition does whatever the position that it holds does, and refuses the moves of another game.",
        why: "It only passes each call on.",
        catches: "a method that falls back on the trait's default, and so ignores what the game does in its place.",
        check: Check::Position(|position| with_fields!(position, any_position_agrees)),
    }
}

fn any_position_agrees<F: Fields>(own: &F::Position, fields: &F) -> Verdict {
    let any: AnyPosition = (*own).into();
    let mut random = Random::new(own.key());
    ensure_eq!(
        (any.game(), any.mover(), any.outcome()),
        (own.game(), own.mover(), own.outcome()),
        "how it stands"
    );
    ensure_eq!((any.key(), any.canonical_key()), (own.key(), own.canonical_key()), "the keys");
    ensure_eq!(
        format!("{any} {any:?} {}", any.diagram()),
        format!("{own} {own:?} {}", own.diagram()),
        "the text"
    );
    ensure_eq!(own.to_string().parse(), Ok(any), "the position that is read from its text");
    ensure!(any.legal_moves().eq(own.legal_moves().map(Into::into)), "the legal moves differ");
    ensure_eq!(any.move_index_count(), own.move_index_count(), "the number of move indexes");
    let index = random.below(own.move_index_count() + 2);
    ensure_eq!(
        any.move_at(index),
        own.move_at(index).map(Into::into),
        "the move with index {index}"
    );

    let mut moves = fields.stray_moves(&mut random);
    moves.truncate(3);
    moves.extend(own.move_at(index));
    moves.extend(own.legal_moves().step_by(own.legal_moves().len() / 8 + 1));
    moves.extend(own.legal_moves().max());
    for mv in moves {
        move_agrees(own, mv)?;
    }
    other_game_is_refused(&any)?;

    let mut turns = any.turns();
    for turn in own.turns().take(8) {
        let expected =
            (Vec::from_iter(turn.moves().iter().map(|&mv| mv.into())), (*turn.position()).into());
        ensure_eq!(
            turns.next().map(|it| (it.moves().to_vec(), *it.position())),
            Some(expected),
            "the next turn"
        );
    }
    playouts_agree(own, random.number())?;
    Ok(1)
}

fn move_agrees<G: Game<Move: Into<AnyMove>> + Into<AnyPosition>>(
    own: &G,
    mv: G::Move,
) -> Result<(), String> {
    fn parts<M: Clone + Into<AnyMove>>(illegal: IllegalMove<M>) -> (AnyMove, Rule, String) {
        (illegal.refused().into(), illegal.rule(), illegal.reason().into())
    }
    let any: AnyPosition = (*own).into();
    let expected = own.play(mv).map(Into::into).map_err(parts);
    ensure_eq!(any.play(mv.into()).map_err(parts), expected, "playing {mv}");
    let mut played = any;
    let in_place = played.play_in_place(mv.into()).map_err(parts);
    ensure_eq!(in_place.map(|()| played), expected, "playing {mv} in place");
    ensure_eq!(any.check(mv.into()).map_err(parts), own.check(mv).map_err(parts), "checking {mv}");
    ensure_eq!(any.is_legal(mv.into()), own.is_legal(mv), "whether {mv} is legal");
    ensure_eq!(any.move_index(mv.into()), own.move_index(mv), "the index of {mv}");
    for text in [&format!(" {mv}\n").replace('x', "-"), "WX@a1", "a1-a2"] {
        ensure_eq!(any.read_move(text), own.read_move(text).map(Into::into), "reading `{text}`");
    }
    Ok(())
}

fn other_game_is_refused(any: &AnyPosition) -> Result<(), String> {
    let stone = dualhex::Move { stone: dualhex::Stone::WhiteCross, cell: Cell { x: 0, y: 0 } };
    let other_game = Err(InvalidPosition::OtherGame);
    let (foreign, start): (AnyMove, AnyPosition) = match *any {
        AnyPosition::DualHex(at) => {
            ensure_eq!(
                ((*any).try_into(), annuvin::Position::try_from(*any)),
                (Ok(at), other_game),
                "the conversions"
            );
            ensure_eq!(any.game(), GameName::DualHex(at.size()), "the game");
            ensure!(at.to_string().parse::<annuvin::Position>().is_err(), "it is read as Annuvin");
            (annuvin::Move::Pass.into(), dualhex::Position::new(at.size()).into())
        }
        AnyPosition::Annuvin(at) => {
            let as_dualhex = dualhex::Position::try_from(*any).err();
            ensure_eq!(
                ((*any).try_into(), as_dualhex),
                (Ok(at), other_game.err()),
                "the conversions"
            );
            ensure_eq!(any.game(), GameName::Annuvin(at.reading()), "the game");
            ensure!(at.to_string().parse::<dualhex::Position>().is_err(), "it is read as DualHex");
            (stone.into(), annuvin::Position::new(at.reading()).into())
        }
    };
    ensure_eq!(any.game().start(), start, "the start of its game");
    let mut played = *any;
    let is_refused = any.check(foreign).is_err()
        && any.play(foreign).is_err()
        && played.play_in_place(foreign).is_err();
    ensure!(is_refused && !any.is_legal(foreign) && played == *any, "{foreign} is not refused");
    ensure_eq!(any.move_index(foreign), None, "the index of {foreign}");
    Ok(())
}

fn playouts_agree<G: Game<Move: Into<AnyMove>> + Into<AnyPosition>>(
    own: &G,
    seed: u64,
) -> Result<(), String> {
    fn events<G: Game<Move: Into<AnyMove>>>(
        position: &G,
        cap: u32,
        seed: u64,
    ) -> Vec<PlayoutEvent<AnyMove>> {
        let mut events = Vec::new();
        let alone = position
            .playout_moves(cap, seeded(seed), |mv| events.push(PlayoutEvent::Move(mv.into())));
        events.extend([alone, position.playout(cap, seeded(seed))].map(PlayoutEvent::End));
        position.playouts_with(3, cap, seeded(seed), |event| {
            events.push(match event {
                PlayoutEvent::Move(mv) => PlayoutEvent::Move(mv.into()),
                PlayoutEvent::End(playout) => PlayoutEvent::End(playout),
            });
        });
        events
    }
    let any: AnyPosition = (*own).into();
    let cap = seed as u32 % 40;
    ensure_eq!(events(&any, cap, seed), events(own, cap, seed), "the playouts");
    ensure_eq!(any.playouts(3, cap, seeded(seed)), own.playouts(3, cap, seeded(seed)), "the tally");
    Ok(())
}
