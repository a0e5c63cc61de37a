import Proofs.DualHex

/-! The laws about any board, and about the course of a game, in terms of paths and of the history. -/
namespace DualHex

variable {n : Nat} {b moves earlier : Board} {move : Move} {player : Player} {axis : Axis}
  {p next : Position}

/-! ## Any board -/

theorem Valid.owned_on_board (valid : Valid n b) {cell : Cell} (own : cell ∈ owned b player axis) :
    cell.1 < n ∧ cell.2 < n := by
  obtain ⟨m, placed, _, rfl⟩ := mem_owned.1 own
  exact mem_square.1 (valid.1 m placed)

/-- On no board, full or not, do both players connect on one axis. -/
theorem never_both_on_one_axis (valid : Valid n b) :
    ¬ (Connected n b .white axis ∧ Connected n b .black axis) := by
  rintro ⟨⟨p, q, first, last, across⟩, r, s, bottom, top, up⟩
  refine (Hex.exactly_one (n := n) (by omega) (· ∈ owned b .white axis)).1
    ⟨p, q, first, last, across.mono fun cell own => ?_⟩ ⟨r, s, bottom, top, up.mono fun cell own => ?_⟩
  · exact ⟨(valid.owned_on_board own).1, (valid.owned_on_board own).2, by simpa⟩
  · refine ⟨(valid.owned_on_board own).1, (valid.owned_on_board own).2, ?_⟩
    have := one_stone_a_cell valid.2
    simp only [decide_eq_false_iff_not, mem_owned] at *
    grind

/-- A path between the sides is still there after any stones have been added. -/
theorem connections_survive (added : Board) :
    Connected n b player axis → Connected n (added ++ b) player axis :=
  fun ⟨p, q, first, last, path⟩ => ⟨p, q, first, last, path.mono (by simp only [mem_owned]; grind)⟩

/-! ## The course of a game -/

/-- The player has a path between their sides, by colour or by shape. -/
def Joined (n : Nat) (b : Board) (player : Player) : Prop := ∃ axis, Connected n b player axis

theorem joined_iff : Joined n b player ↔ (colourWin n b player || shapeWin n b player) = true := by
  simp only [colourWin, shapeWin, Bool.or_eq_true, connects_iff]
  exact ⟨fun ⟨axis, path⟩ => by cases axis <;> simp [path], fun h => h.elim (⟨_, ·⟩) (⟨_, ·⟩)⟩

theorem nobody_iff : NobodyConnected n b ↔ ∀ player, ¬ Joined n b player := by
  simp [NobodyConnected, Joined, ← connects_iff]

theorem play_eq_some : p.play move = some next ↔ move ∈ p.legalMoves ∧ p.after move = next := by
  simp only [Position.play, Option.ite_none_right_eq_some, Option.some.injEq]

/-- Each move of a game was legal in the game of the moves before it. -/
theorem Game.each_move (game : Game n moves p) (within : move :: earlier <:+ moves) :
    ∃ before, Game n earlier before ∧ move ∈ before.legalMoves := by
  induction game with
  | start => simp at within
  | play game played ih =>
    rcases List.suffix_cons_iff.1 within with same | within
    · cases same; exact ⟨_, game, (play_eq_some.1 played).1⟩
    · exact ih within

/-- The legal moves are each allowed kind on each cell of the board that no move has used. After an
even number of stones, other than none, a turn is half done. -/
theorem legal_placements (game : Game n moves p) (live : p.winner = none) :
    move ∈ p.legalMoves ↔
      (move.cell.1 < n ∧ move.cell.2 < n) ∧ (∀ m ∈ moves, m.cell ≠ move.cell) ∧
      (moves = [] → move.stone = .whiteCross ∨ move.stone = .blackDisc) ∧
      (∀ last ∈ moves.head?, moves.length % 2 = 0 → move.stone ≠ last.stone) := by
  obtain ⟨size, placed, _⟩ := game.invariant
  simp only [mem_legalMoves, live, size, placed, mem_stones, board, mem_square, true_and, and_assoc]
  cases moves with
  | nil => simp [turn, opening]
  | cons last earlier =>
    have halfDone : turnOwner earlier.length = turnOwner (earlier.length + 1) ↔
        (earlier.length + 1) % 2 = 0 := by simp only [turnOwner]; grind
    have any : move.stone ∈ [Stone.whiteDisc, .whiteCross, .blackDisc, .blackCross] := by
      cases move.stone <;> simp
    simp only [turn, List.mem_filter, any]
    grind

def stoneAt (b : Board) (cell : Cell) : Option Stone := (b.find? (·.cell = cell)).map (·.stone)

/-- Each move found its cell empty, and at every later time the board shows exactly the stones of the
moves so far, each where it was placed. -/
theorem stones_are_placed (game : Game n moves p) :
    (∀ move earlier, move :: earlier <:+ moves → stoneAt earlier move.cell = none) ∧
      ∀ cell stone, stoneAt p.placed cell = some stone ↔ ⟨stone, cell⟩ ∈ moves := by
  obtain ⟨_, rfl, ⟨_, distinct⟩, _⟩ := game.invariant
  constructor
  · intro move earlier within
    obtain ⟨before, game, legal⟩ := game.each_move within
    simpa [stoneAt] using ((legal_placements game (mem_legalMoves.1 legal).1).1 legal).2.1
  · intro cell stone
    clear game
    generalize p.placed = b at distinct
    induction b with
    | nil => simp [stoneAt]
    | cons m b ih =>
      obtain ⟨kind, here⟩ := m
      simp only [stoneAt, List.find?_cons] at *
      grind

/-- Stone number `k + 1` belongs to turn `(k + 1) / 2`, counted from 0: so turn 0 has one stone and
the rest have two. White has the even turns. A turn's two stones differ, and while the game goes on
its next stone can be placed. -/
theorem turn_pattern (positive : 1 ≤ n) (game : Game n moves p) :
    (p.winner = none → p.legalMoves ≠ [] ∧
      p.mover = some (if (moves.length + 1) / 2 % 2 = 0 then .white else .black)) ∧
    (∀ move, [move] <:+ moves → move.stone = .whiteCross ∨ move.stone = .blackDisc) ∧
    ∀ second first earlier, second :: first :: earlier <:+ moves → earlier.length % 2 = 1 →
      second.stone ≠ first.stone := by
  refine ⟨fun live => ⟨live_has_a_move positive game live, ?_⟩, fun move within => ?_,
    fun second first earlier within odd => ?_⟩
  · simp only [Position.mover, Position.gameOver, live, game.invariant.2.1, turnOwner]; grind
  · obtain ⟨before, game, legal⟩ := game.each_move within
    exact ((legal_placements game (mem_legalMoves.1 legal).1).1 legal).2.2.1 rfl
  · obtain ⟨before, game, legal⟩ := game.each_move within
    exact ((legal_placements game (mem_legalMoves.1 legal).1).1 legal).2.2.2 first rfl (by simp; omega)

/-- Nobody had a path before any move of a game. After the last, a player has won exactly if they have
one, and placed the stone if the other has one too. -/
theorem first_connection_ends_game (game : Game n (move :: earlier) p) :
    (∀ before, before <:+ earlier → ∀ player, ¬ Joined n before player) ∧
      ∀ player, p.winner = some player ↔ Joined n (move :: earlier) player ∧
        (Joined n (move :: earlier) player.other → player = turnOwner earlier.length) := by
  cases game with
  | play game played =>
    obtain ⟨legal, rfl⟩ := play_eq_some.1 played
    obtain ⟨size, placed, _, nobody⟩ := game.invariant
    have nobody := nobody_iff.1 (nobody.1 (mem_legalMoves.1 legal).1)
    constructor
    · rintro before ⟨added, rfl⟩ player ⟨axis, path⟩
      exact nobody player ⟨axis, connections_survive added path⟩
    · intro player
      simp only [Position.after, size, placed, immediateEnd, moverPriority, joined_iff]
      cases player <;> cases turnOwner earlier.length <;> simp only [Player.other] <;> grind

end DualHex
