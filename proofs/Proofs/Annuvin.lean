import Proofs.AnnuvinInvariant

/-! The theorems about Annuvin, for every position that a game reaches. -/
namespace Annuvin

variable {reading : Reading} {history : History} {p next : Position} {move : Move} {t : Table}

theorem play_eq_some (played : p.play move = some next) :
    p.outcome = none ∧ move ∈ p.table.moves p.reading ∧ next.reading = p.reading ∧
      next.table = p.table.after p.reading move := by
  simp only [Position.play, Option.ite_none_right_eq_some, Option.some.injEq] at played
  obtain ⟨legal, rfl⟩ := played
  cases over : p.outcome <;> simp_all [Position.legalMoves, Position.gameOver]

/-- After a move, either its stone is on its way or the other player is to move. -/
theorem after_cases (reading : Reading) (t : Table) (move : Move) :
    (t.after reading move).moving ≠ none ∨ (t.after reading move).player = t.player.other := by
  cases move <;> simp only [Table.after, endTurn, capture] <;> grind

theorem Game.invariant (game : Game reading history p) :
    p.reading = reading ∧ Invariant history p.table ∧ (p.outcome = none → p.table.own.stones ≠ []) := by
  induction game with
  | start =>
    refine ⟨rfl, ⟨⟨⟨?_, ?_, ?_⟩, ⟨?_, ?_, ?_⟩, ?_, ?_⟩, ?_, ?_, ?_, ?_, nofun⟩, ?_⟩ <;>
      simp [Annuvin.start, setup, Rested, passedLast, spent, budget] <;> decide +kernel
  | @play history p move next _ played ih =>
    obtain ⟨rfl, inv, present⟩ := ih
    obtain ⟨live, legal, sameReading, table⟩ := play_eq_some played
    have inv := inv.after (present live) legal
    refine ⟨sameReading, table ▸ inv, fun stillLive noStones => ?_⟩
    rw [table] at noStones
    -- A player who is to move with no stones has just lost by elimination.
    cases moving : (p.table.after p.reading move).moving with
    | some cell => simpa [noStones] using (inv.inTurn cell moving).1
    | none =>
      have player := (after_cases p.reading p.table move).resolve_left (· moving)
      simp only [Position.play, Option.ite_none_right_eq_some, Option.some.injEq] at played
      rw [← played.2] at stillLive
      simp [moving, winTiming, Table.hasWon, Table.side, player, elimination, noStones] at stillLive

/-! ## The budget -/

/-- In both readings, a turn starts with a budget of seven minus the mover's stones, unless that
player's own last move was a pass. -/
theorem budget_is_seven_minus_stones (game : Game reading history p) (fresh : p.table.moving = none)
    (noPass : passedLast p.table.player history = false) :
    p.table.own.left = 7 - p.table.own.stones.length := by
  simpa [noPass, budget] using (game.invariant.2.1.atStart fresh).1.2

/-- After a player's own pass, their budget is smaller than that. `budget_after_pass` says by how
much. -/
theorem short_after_pass (game : Game reading history p) (fresh : p.table.moving = none)
    (passed : passedLast p.table.player history) :
    p.table.own.left < 7 - p.table.own.stones.length := by
  simpa [passed, budget] using (game.invariant.2.1.atStart fresh).1.2

theorem published_never_passes (game : Game .published history p) (player : Player) :
    passedLast player history = false := by
  induction game with
  | start => rfl
  | @play _ p move _ game played ih =>
    have legal := (play_eq_some played).2.1
    have : move ≠ .pass := fun same => by
      simp [same, game.invariant.1, Table.moves, mem_legs, pass] at legal
    simp [passedLast, this, ih]

/-- In the published reading, every turn starts with a budget of seven minus the mover's stones. -/
theorem published_budget (game : Game .published history p) (fresh : p.table.moving = none) :
    p.table.own.left = 7 - p.table.own.stones.length :=
  budget_is_seven_minus_stones game fresh (published_never_passes game _)

/-- In both readings, no turn (finished or not) spends more than seven minus the mover's stones. -/
theorem turn_within_budget (game : Game reading history p) (player : Player) :
    spent player history ≤ 7 - (p.table.side player).stones.length := by
  have own := game.invariant.2.1.ownSpent
  have enemy := game.invariant.2.1.enemySpent
  revert own enemy
  cases player <;> cases mover : p.table.player <;> simp [Table.side, Player.other, budget, mover] <;> omega

/-- The game `g5-f4 c1-d2 f4-e3 d2xe3 e7-e5 e3-e4 g7-e7 e4xe5 e7-g7 pass b1-c2`. -/
def counterexample : List Move :=
  [.leg (6, 4) (5, 3) false, .leg (2, 0) (3, 1) false, .leg (5, 3) (4, 2) false,
   .leg (3, 1) (4, 2) true, .leg (4, 6) (4, 4) false, .leg (4, 2) (4, 3) false,
   .leg (6, 6) (4, 6) false, .leg (4, 3) (4, 4) true, .leg (4, 6) (6, 6) false, .pass,
   .leg (1, 0) (2, 1) false]

/-- In Ludii's reading that game is legal, and White then starts a turn with four stones and a
budget of 1. -/
theorem stale_budget_counterexample :
    (counterexample.foldlM Position.play (start .ludii)).map
      (fun p => (p.mover, p.table.moving, p.table.own.stones.length, p.table.own.left)) =
      some (some .white, none, 4, 1) := by decide +kernel

/-! ## Moves, stones and winners -/

/-- In both readings, an unfinished game has a legal move. -/
theorem live_has_a_move (game : Game reading history p) (live : p.outcome = none) :
    p.legalMoves ≠ [] := by
  obtain ⟨rfl, inv, present⟩ := game.invariant
  have begins := fun fresh =>
    can_begin_turn (reading := p.reading) inv.stones (present live) fresh (inv.atStart fresh).1.1
  revert begins
  cases reading : p.reading <;>
    simp [Position.legalMoves, Position.gameOver, live, Table.moves, pass, reading] <;> grind

/-- The published reading has no draws. -/
theorem published_never_draws (game : Game .published history p) : p.outcome ≠ some .draw := by
  cases game with
  | start => nofun
  | play game played =>
    simp only [Position.play, Option.ite_none_right_eq_some, Option.some.injEq] at played
    rw [← played.2]
    simp [game.invariant.1, drawLimits]

/-- No two stones share a cell, and all are on the board. -/
theorem stones_never_overlap (game : Game reading history p) :
    (p.table.own.stones ++ p.table.enemy.stones).Nodup ∧
      ∀ cell ∈ p.table.own.stones ++ p.table.enemy.stones, cell ∈ board := by
  obtain ⟨⟨_, _, _⟩, ⟨_, _, _⟩, _, _⟩ := game.invariant.2.1.stones
  grind

/-- No move gives either player more stones. -/
theorem stones_never_increase (game : Game reading history p) (played : p.play move = some next)
    (player : Player) :
    (next.table.side player).stones.length ≤ (p.table.side player).stones.length := by
  obtain ⟨_, legal, _, table⟩ := play_eq_some played
  have ending : ∀ passed t, ((endTurn passed t).side player).stones = (t.side player).stones := by
    intro _ t
    cases player <;> cases mover : t.player <;> simp [endTurn, Table.side, Player.other, mover]
  rw [table]
  cases move with
  | stop | pass => simp [Table.after, ending]
  | leg src dst captures =>
    have own := own_count (dst := dst) (game.invariant.2.1.legal_leg legal).1
    have moved : ((capture p.table src dst).side player).stones.length ≤
        (p.table.side player).stones.length := by
      simp only [Table.side, show (capture p.table src dst).player = p.table.player from rfl]
      split
      · omega
      · exact List.length_erase_le
    simp only [Table.after]
    grind

/-- The conditions for winning never hold for both players. -/
theorem at_most_one_winner (game : Game reading history p) :
    ¬ (p.table.hasWon .white ∧ p.table.hasWon .black) := by
  have somebody := game.invariant.2.1.stones.somebody
  cases mover : p.table.player <;>
    simp [Table.hasWon, Table.side, Player.other, mover, elimination, flawlessWin] <;> grind

end Annuvin
