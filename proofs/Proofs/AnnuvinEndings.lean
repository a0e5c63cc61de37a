import Proofs.AnnuvinTurns

/-! When a game of Annuvin ends, and whether it must. -/
namespace Annuvin

variable {reading : Reading} {history : History} {p next : Position} {move : Move} {mover : Player}

/-- How many turns have begun: the runs of moves by one player. -/
def turns : History → Nat
  | [] => 0
  | (mover, _) :: earlier => turns earlier + if earlier.head?.map (·.1) = some mover then 0 else 1

theorem after_of_play (played : p.play move = some next) : next = p.after move := by
  simp only [Position.play, Option.ite_none_right_eq_some, Option.some.injEq] at played
  exact played.2.symm

theorem Game.counters (game : Game reading history p) :
    p.move = history.length + 1 ∧ ∀ move, p.turn = turns ((p.table.player, move) :: history) := by
  induction game with
  | start => exact ⟨rfl, fun _ => rfl⟩
  | @play history p move next _ played ih =>
    cases after_of_play played
    refine ⟨by simp [ih.1], fun _ => ?_⟩
    have := keeps_turn (t := p.table) (reading := p.reading) (move := move)
    rw [turns, ← ih.2 move]
    simp only [Position.after, List.head?_cons, Option.map_some, Option.isNone_iff_eq_none]
    grind

/-- The outcome, from the history. The mover wins by six captures, or by five without a loss; in
Ludii's reading only once the turn has passed. Otherwise that reading draws at its limits. -/
theorem game_ends_on_time (game : Game reading history p) (last : history.head? = some (mover, move)) :
    p.outcome =
      if (lost mover.other history = 6 ∨ (lost mover.other history = 5 ∧ lost mover history = 0)) ∧
          (reading = .published ∨ p.table.player ≠ mover) then some (.win mover)
      else if reading = .ludii ∧ (2500 ≤ turns history ∨ 10000 ≤ history.length) then some .draw
      else none := by
  have own := stones_are_counted game mover
  have enemy := stones_are_counted game mover.other
  rcases game with _ | @⟨earlier, before, _, _, game, played⟩ <;> cases last
  cases after_of_play played
  have keeps := keeps_turn (t := before.table) (reading := before.reading) (move := move)
  rw [← game.counters.2 move, List.length_cons, ← game.counters.1, ← game.invariant.1]
  simp only [Position.after, winTiming, Table.hasWon, elimination, flawlessWin, drawLimits,
    ← List.length_eq_zero_iff, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq,
    Option.isNone_iff_eq_none] at own enemy ⊢
  grind

/-- Every game of `annuvin-ludii` ends: it has at most 10,000 moves in 2,500 turns, and one that cannot
go on has an outcome. -/
theorem ludii_games_end (game : Game .ludii history p) :
    history.length ≤ 10000 ∧ turns history ≤ 2500 ∧ (p.legalMoves = [] → p.outcome ≠ none) := by
  refine and_assoc.1 ⟨?_, fun stuck live => live_has_a_move game live stuck⟩
  rcases game with _ | @⟨earlier, before, _, _, game, played⟩
  · simp [turns]
  have live := (play_eq_some played).1
  suffices earlier.length < 10000 ∧ turns earlier < 2500 by simp only [turns, List.length_cons]; grind
  cases earlier with
  | nil => simp [turns]
  | cons entry _ => have := game_ends_on_time (mover := entry.1) (move := entry.2) game rfl; grind

/-- `g5-f4 a3-a4 f4-g5 a4-a3`, for ever. -/
def shuffle (k : Nat) : Move :=
  match k % 4 with
  | 0 => .leg (6, 4) (5, 3) false
  | 1 => .leg (0, 2) (0, 3) false
  | 2 => .leg (5, 3) (6, 4) false
  | _ => .leg (0, 3) (0, 2) false

def shuffled : Nat → Table
  | 0 => setup
  | k + 1 => (shuffled k).after .published (shuffle k)

/-- Some game of `annuvin` never ends: `shuffle` is legal, and unfinished, however far it is played. -/
theorem published_game_need_not_end (length : Nat) : ∃ history p, Game .published history p ∧
    history.map (·.2) = ((List.range length).map shuffle).reverse ∧ p.outcome = none := by
  have cycle : ∀ k < 6, shuffle k ∈ (shuffled k).moves .published ∧
      (shuffled (k + 1)).hasWon (shuffled k).player = false ∧
      ∃ j < 6, j % 4 = (k + 1) % 4 ∧ shuffled (k + 1) = shuffled j := by decide +kernel
  suffices ∃ history p, Game .published history p ∧
      history.map (·.2) = ((List.range length).map shuffle).reverse ∧ p.outcome = none ∧
      ∃ k < 6, k % 4 = length % 4 ∧ p.table = shuffled k by grind
  induction length with
  | zero => exact ⟨_, _, .start, rfl, rfl, 0, by omega, rfl, rfl⟩
  | succ length ih =>
    obtain ⟨history, p, game, moves, live, k, small, phase, table⟩ := ih
    obtain ⟨legal, noWin, j, smallToo, nextPhase, again⟩ := cycle k small
    have same : shuffle length = shuffle k := by simp only [shuffle, phase]
    have published := game.invariant.1
    have played : p.play (shuffle k) = some (p.after (shuffle k)) :=
      if_pos (by simpa [Position.legalMoves, Position.gameOver, live, table, published])
    rw [shuffled] at noWin again
    exact ⟨_, _, game.play played, by simp [List.range_succ, moves, same],
      by simp [table, published, noWin, drawLimits], j, smallToo, by omega,
      by simpa [table, published]⟩

end Annuvin
