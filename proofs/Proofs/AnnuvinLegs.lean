import Proofs.AnnuvinTurns

/-! Annuvin's legal moves, in terms of walks over the board rather than of a formula for distance. -/
namespace Annuvin

variable {reading : Reading} {history : History} {p : Position} {src dst : Cell} {captures : Bool}

/-- So many steps between neighbours lead from `src` to a cell, and never leave the board. -/
inductive Walk (src : Cell) : Nat → Cell → Prop
  | here : Walk src 0 src
  | step {steps cell next} : Walk src steps cell → Adjacent cell next → next ∈ board →
      Walk src (steps + 1) next

def directions : List (Int × Int) := [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)]

/-- So many steps in one direction lead from `src` to `cell`. -/
def Along (direction : Int × Int) (steps : Nat) (src cell : Cell) : Prop :=
  cell.1 = src.1 + steps * direction.1 ∧ cell.2 = src.2 + steps * direction.2

theorem distance_le {a b : Cell} {far : Nat} : distance a b ≤ far ↔
    a.1 ≤ b.1 + far ∧ b.1 ≤ a.1 + far ∧ a.2 ≤ b.2 + far ∧ b.2 ≤ a.2 + far ∧
      a.1 + b.2 ≤ b.1 + a.2 + far ∧ b.1 + a.2 ≤ a.1 + b.2 + far := by
  simp only [distance, Nat.max_le]
  exact ⟨fun _ => by refine ⟨?_, ?_, ?_, ?_, ?_, ?_⟩ <;> omega, fun _ => by refine ⟨⟨?_, ?_⟩, ?_⟩ <;> omega⟩

theorem Walk.long_enough {steps : Nat} (walk : Walk src steps dst) : distance src dst ≤ steps := by
  induction walk with
  | here => simp [distance]
  | step _ adjacent _ ih => simp only [distance_le, Adjacent] at *; grind (splits := 40)

theorem a_nearer_neighbour : ∀ src ∈ board, ∀ dst ∈ board, src = dst ∨
    ∃ cell ∈ board, Adjacent cell dst ∧ distance src cell + 1 = distance src dst := by decide +kernel

theorem shortest_walk (start : src ∈ board) (finish : dst ∈ board) : Walk src (distance src dst) dst := by
  generalize far : distance src dst = steps
  induction steps generalizing dst with
  | zero =>
    cases Classical.byContradiction fun different : src ≠ dst => by have := distance_pos different; omega
    exact .here
  | succ steps ih =>
    rcases a_nearer_neighbour src start dst finish with rfl | ⟨cell, inside, adjacent, nearer⟩
    · simp [distance] at far
    · exact (ih inside (by omega)).step adjacent finish

theorem straight_iff : ((src.1 = dst.1 ∨ src.2 = dst.2) ∨ src.1 + dst.2 = dst.1 + src.2) ↔
    ∃ direction ∈ directions, Along direction (distance src dst) src dst := by
  have upper := distance_le.1 (Nat.le_refl (distance src dst))
  have least := fun far => (distance_le (a := src) (b := dst) (far := far)).2
  have := least (src.1 - dst.1); have := least (dst.1 - src.1)
  have := least (src.2 - dst.2); have := least (dst.2 - src.2)
  clear least
  simp [directions, Along]; grind (splits := 40)

theorem Along.distance {direction : Int × Int} {steps : Nat} (known : direction ∈ directions)
    (along : Along direction steps src dst) : distance src dst = steps := by
  simp only [directions, List.mem_cons, List.not_mem_nil, or_false] at known
  rcases known with rfl | rfl | rfl | rfl | rfl | rfl <;> simp only [Along, _root_.distance] at * <;> omega

/-- The cells on a shortest walk between the ends of a straight leg are those of the line itself. -/
theorem Along.between {direction : Int × Int} {steps : Nat} (known : direction ∈ directions)
    (along : Along direction steps src dst) (cell : Cell) :
    (cell = dst ∨ steps < _root_.distance src cell + _root_.distance cell dst) ↔
      ∀ fewer < steps, ¬ Along direction fewer src cell := by
  constructor
  · intro off fewer less on
    have rest : Along direction (steps - fewer) cell dst := by
      simp only [Along, Int.ofNat_sub (Nat.le_of_lt less), Int.sub_mul] at *; omega
    have := on.distance known
    have := rest.distance known
    rcases off with rfl | _
    · have := along.distance known; omega
    · omega
  · refine fun off => Classical.or_iff_not_imp_left.2 fun different => Nat.lt_of_not_le fun short => ?_
    have := distance_pos different
    refine off (_root_.distance src cell) (by omega) ?_
    have := distance_le.1 (Nat.le_refl (_root_.distance src cell))
    have := distance_le.1 (Nat.le_refl (_root_.distance cell dst))
    simp only [directions, List.mem_cons, List.not_mem_nil, or_false] at known
    rcases known with rfl | rfl | rfl | rfl | rfl | rfl <;> simp only [Along] at along ⊢ <;> omega

/-- A leg is legal exactly if a stone that may move walks, within what is left, to a cell free of
friends: by any route, and in mid-turn only to capture; or, for Ludii, in a line past no enemy. `stop`
is legal exactly in the middle of a published turn, and `pass` exactly if Ludii's reading has no leg. -/
theorem legs_match_reference (game : Game reading history p) (live : p.outcome = none) :
    let t := p.table
    (∀ src dst (captures : Bool), .leg src dst captures ∈ p.legalMoves ↔
      (src ∈ t.own.stones ∧ ∀ cell ∈ t.moving, src = cell) ∧ dst ∈ board ∧ dst ∉ t.own.stones ∧
      (captures ↔ dst ∈ t.enemy.stones) ∧ ∃ steps ≤ t.own.left, match reading with
        | .published => Walk src steps dst ∧ (t.moving ≠ none → captures)
        | .ludii => ∃ direction ∈ directions, Along direction steps src dst ∧
            ∀ enemy ∈ t.enemy.stones, ∀ fewer < steps, ¬ Along direction fewer src enemy) ∧
    (.stop ∈ p.legalMoves ↔ reading = .published ∧ t.moving ≠ none) ∧
    (.pass ∈ p.legalMoves ↔ reading = .ludii ∧ ∀ src dst captures, .leg src dst captures ∉ p.legalMoves) := by
  obtain ⟨same, inv, _⟩ := game.invariant
  simp only [Position.legalMoves, Position.gameOver, live, Option.isSome_none, Bool.false_eq_true, if_false, same]
  refine ⟨fun src dst captures => ?_, by simp [Table.moves, mem_legs], ?_⟩
  · have movable : src ∈ p.table.moving.elim p.table.own.stones ([·]) ↔
        src ∈ p.table.own.stones ∧ ∀ cell ∈ p.table.moving, src = cell := by
      have := inv.inTurn
      cases moving : p.table.moving <;> simp <;> grind
    rw [leg_mem_moves, movable]
    refine and_congr_right fun ⟨own, _⟩ => and_congr_right fun onBoard => ?_
    cases reading <;> simp only [leg, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true]
    · have shortest := shortest_walk (inv.stones.own.onBoard src own) onBoard
      have := @Walk.long_enough src dst
      grind
    · rw [straight_iff]
      constructor
      · rintro ⟨⟨⟨near, free⟩, ⟨direction, known, along⟩, clear⟩, rfl⟩
        exact ⟨free, by simp, _, near, direction, known, along,
          fun enemy there => (along.between known enemy).1 (clear enemy there)⟩
      · rintro ⟨free, hits, _, near, direction, known, along, clear⟩
        cases along.distance known
        exact ⟨⟨⟨near, free⟩, ⟨direction, known, along⟩,
          fun enemy there => (along.between known enemy).2 (clear enemy there)⟩, by grind⟩
  · have : legs reading p.table = [] ↔ ∀ src dst captures, .leg src dst captures ∉ legs reading p.table :=
      ⟨fun none => by simp [none], fun none => List.eq_nil_iff_forall_not_mem.2 fun move legal => by
        obtain ⟨_, _, _, _, _, rfl⟩ := mem_legs.1 legal; exact none _ _ _ legal⟩
    have noPass : Move.pass ∉ legs reading p.table := by simp [mem_legs]
    have isLeg : ∀ src dst captures, Move.leg src dst captures ∈ p.table.moves reading ↔
        Move.leg src dst captures ∈ legs reading p.table := by intros; simp [Table.moves]
    simp only [isLeg, ← this]
    simp [Table.moves, pass, noPass]

end Annuvin
