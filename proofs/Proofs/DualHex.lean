import Model.DualHex
import Proofs.HexTheorem

/-! The theorems about DualHex, for every size of board. -/
namespace DualHex

variable {n : Nat} {b : Board} {move : Move} {player : Player} {axis : Axis} {p next : Position}

/-- The executable check finds a connection exactly when there is a path. -/
theorem connects_iff : connects n b player axis ↔ Connected n b player axis := by
  simp [connects, joins_iff, Connected]

/-! ## Full boards -/

/-- Every stone is on the board, and on a cell of its own. -/
def Valid (n : Nat) (b : Board) : Prop := (∀ m ∈ b, m.cell ∈ board n) ∧ (b.map (·.cell)).Nodup

def Full (n : Nat) (b : Board) : Prop := Valid n b ∧ stones n b = []

theorem mem_owned {cell : Cell} :
    cell ∈ owned b player axis ↔ ∃ m ∈ b, m.stone.countsFor axis = player ∧ m.cell = cell := by
  simp [owned, and_assoc]

theorem mem_stones {cell : Cell} : cell ∈ stones n b ↔ cell ∈ board n ∧ ∀ m ∈ b, m.cell ≠ cell := by
  simp [stones]

theorem one_stone_a_cell (distinct : (b.map (·.cell)).Nodup) :
    ∀ x ∈ b, ∀ y ∈ b, x.cell = y.cell → x = y := by
  induction b <;> grind

/-- On either axis, a full board is a two-colouring, and the Hex theorem applies. -/
theorem one_winner (positive : 1 ≤ n) (full : Full n b) (axis : Axis) :
    connects n b .white axis = !connects n b .black axis := by
  obtain ⟨⟨onBoard, distinct⟩, noGaps⟩ := full
  have unique := one_stone_a_cell distinct
  have covered : ∀ cell ∈ board n, ∃ m ∈ b, m.cell = cell := by simpa [stones] using noGaps
  have either : ∀ m : Move, m.stone.countsFor axis = .white ∨ m.stone.countsFor axis = .black :=
    fun m => by cases m.stone.countsFor axis <;> simp
  simp only [board, mem_square] at onBoard covered
  have white : Hex.Has n (· ∈ owned b .white axis) true = (· ∈ owned b .white axis) := by
    ext cell; simp only [Hex.Has, decide_eq_true_eq, mem_owned]; grind
  have black : Hex.Has n (· ∈ owned b .white axis) false = (· ∈ owned b .black axis) := by
    ext cell; simp only [Hex.Has, decide_eq_false_iff_not, mem_owned]
    constructor
    · intro ⟨x, y, notWhite⟩
      obtain ⟨m, placed, here⟩ := covered cell ⟨x, y⟩
      exact ⟨m, placed, (either m).resolve_left fun white => notWhite ⟨m, placed, white, here⟩, here⟩
    · grind
  have hex := Hex.exactly_one positive (· ∈ owned b .white axis)
  rw [white, black] at hex
  have : connects n b .white axis ↔ ¬ connects n b .black axis := by
    rw [connects_iff, connects_iff]; exact hex
  grind

/-- On a full board, exactly one player connects by colour. -/
theorem one_winner_by_colour (positive : 1 ≤ n) (full : Full n b) :
    colourWin n b .white = !colourWin n b .black := one_winner positive full .colour

/-- On a full board, exactly one player connects by shape. -/
theorem one_winner_by_shape (positive : 1 ≤ n) (full : Full n b) :
    shapeWin n b .white = !shapeWin n b .black := one_winner positive full .shape

/-! ## Games -/

/-- The position after `moves` (latest first) have been played from the start. -/
inductive Game (n : Nat) : List Move → Position → Prop
  | start : Game n [] (start n)
  | play {moves p move next} : Game n moves p → p.play move = some next → Game n (move :: moves) next

def NobodyConnected (n : Nat) (b : Board) : Prop := ∀ player axis, connects n b player axis = false

variable {moves : List Move}

theorem immediateEnd_eq_none {mover : Player} :
    immediateEnd n b mover = none ↔ NobodyConnected n b := by
  have players : NobodyConnected n b ↔ ∀ player ∈ [mover, mover.other],
      connects n b player .colour = false ∧ connects n b player .shape = false := by
    refine ⟨fun nobody _ _ => ⟨nobody _ _, nobody _ _⟩, fun nobody player axis => ?_⟩
    have := nobody player (by cases player <;> cases mover <;> simp [Player.other])
    cases axis <;> simp [this]
  simp only [players, immediateEnd, moverPriority, colourWin, shapeWin]
  grind

theorem mem_legalMoves : move ∈ p.legalMoves ↔
    p.winner = none ∧ move.cell ∈ stones p.size p.placed ∧ move.stone ∈ turn p.placed := by
  cases move; cases over : p.winner <;> simp [Position.legalMoves, Position.gameOver, over]
  grind

/-- A game's board holds its moves, and it goes on exactly while nobody is connected. -/
theorem Game.invariant (game : Game n moves p) :
    p.size = n ∧ p.placed = moves ∧ Valid n moves ∧ (p.winner = none ↔ NobodyConnected n moves) := by
  induction game with
  | start => simp [DualHex.start, Valid, NobodyConnected, connects, owned, joins, reaches]
  | play _ played ih =>
    obtain ⟨rfl, rfl, ⟨onBoard, distinct⟩, _⟩ := ih
    simp only [Position.play, Option.ite_none_right_eq_some, Option.some.injEq] at played
    obtain ⟨legal, rfl⟩ := played
    have isOpen := mem_stones.1 (mem_legalMoves.1 legal).2.1
    exact ⟨rfl, rfl, ⟨by grind, by grind⟩, immediateEnd_eq_none⟩

theorem some_kind_is_allowed (b : Board) : ∃ kind, kind ∈ turn b := by
  cases b with
  | nil => exact ⟨.whiteCross, by simp [turn, opening]⟩
  | cons last _ =>
    by_cases same : Stone.whiteDisc = last.stone
    · exact ⟨.whiteCross, by simp [turn, ← same]⟩
    · exact ⟨.whiteDisc, by simp [turn, same]⟩

/-- An unfinished game has a legal move. -/
theorem live_has_a_move (positive : 1 ≤ n) (game : Game n moves p) (live : p.winner = none) :
    p.legalMoves ≠ [] := by
  obtain ⟨rfl, rfl, valid, nobody⟩ := game.invariant
  have nobody := nobody.1 live
  have notFull : stones p.size p.placed ≠ [] := fun noGaps => by
    simpa [nobody _ _] using one_winner positive ⟨valid, noGaps⟩ .colour
  obtain ⟨cell, isOpen⟩ := List.exists_mem_of_ne_nil _ notFull
  obtain ⟨kind, allowed⟩ := some_kind_is_allowed p.placed
  exact List.ne_nil_of_mem (a := ⟨kind, cell⟩) (mem_legalMoves.2 ⟨live, isOpen, allowed⟩)

/-- No game lasts more than `n²` stones, and one that cannot go on has a winner. -/
theorem no_draw (positive : 1 ≤ n) (game : Game n moves p) :
    moves.length ≤ n * n ∧ (p.legalMoves = [] → ∃ winner, p.winner = some winner) := by
  constructor
  · obtain ⟨_, _, ⟨onBoard, distinct⟩, _⟩ := game.invariant
    have fits := distinct.length_le_of_subset (l₂ := board n) (by grind)
    simpa [board, square, List.map_const'] using fits
  · intro stuck
    cases over : p.winner with
    | none => exact absurd stuck (live_has_a_move positive game over)
    | some winner => exact ⟨winner, rfl⟩

/-! ## The new stone -/

/-- The check in Ludii's description: the new stone's own group meets both sides. -/
def groupConnects (n : Nat) (move : Move) (b : Board) (player : Player) (axis : Axis) : Bool :=
  let groupMeets := joins (owned (move :: b) player axis) (· = move.cell)
  move.stone.countsFor axis = player &&
    groupMeets (sides player · = 0) && groupMeets (sides player · + 1 = n)

/-- If nobody was connected before, checking the new stone's groups equals checking the board. -/
theorem new_stone_decides (nobody : NobodyConnected n b) :
    connects n (move :: b) player axis = groupConnects n move b player axis := by
  have before : ¬ Connected n b player axis := by simp [← connects_iff, nobody _ _]
  rw [Bool.eq_iff_iff, connects_iff]
  simp only [groupConnects, Bool.and_eq_true, joins_iff, decide_eq_true_eq]
  constructor
  · rintro ⟨p, q, first, last, path⟩
    have counts : move.stone.countsFor axis = player := Classical.byContradiction fun _ =>
      before ⟨p, q, first, last, path.mono (by simp only [mem_owned]; grind)⟩
    rcases path.avoids_or_visits move.cell with avoids | ⟨toStone, fromStone⟩
    · exact absurd ⟨p, q, first, last, avoids.mono (by simp only [mem_owned]; grind)⟩ before
    · exact ⟨⟨counts, _, p, rfl, first, toStone.symm⟩, _, q, rfl, last, fromStone⟩
  · rintro ⟨⟨_, _, p, rfl, first, toFirst⟩, _, q, rfl, last, toLast⟩
    exact ⟨p, q, first, last, toFirst.symm.trans toLast⟩

/-- If nobody was connected before, only a white cross or a black disc connects for both players,
and then the mover wins. -/
theorem double_connection {other : Axis} (mover : Player) (nobody : NobodyConnected n b)
    (white : connects n (move :: b) .white axis) (black : connects n (move :: b) .black other) :
    (move.stone = .whiteCross ∨ move.stone = .blackDisc) ∧
      immediateEnd n (move :: b) mover = some mover := by
  constructor
  · simp only [new_stone_decides nobody, groupConnects, Bool.and_eq_true] at white black
    have forWhite := white.1.1
    have forBlack := black.1.1
    revert forWhite forBlack
    cases move.stone <;> cases axis <;> cases other <;> simp [Stone.countsFor]
  · cases mover <;> cases axis <;> cases other <;>
      simp [immediateEnd, moverPriority, colourWin, shapeWin, white, black]

end DualHex
