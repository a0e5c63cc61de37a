import Proofs.GameOfY

/-! The Hex theorem: on a full board, exactly one player connects.

Put the rhombus in the corner of a Y board. Fill the rest with one player's stones beyond the last
column, and the other's beyond the last row. Then winning that game of Y is winning Hex. -/
namespace Hex
open Y

/-- `p` is on the `n × n` board, and has colour `b`. -/
def Has (n : Nat) (c : Cell → Bool) (b : Bool) (p : Cell) : Prop := p.1 < n ∧ p.2 < n ∧ c p = b

def JoinsColumns (Next : Cell → Cell → Prop) (n : Nat) (S : Cell → Prop) : Prop :=
  ∃ p q, p.1 = 0 ∧ q.1 + 1 = n ∧ Path Next S p q

def JoinsRows (Next : Cell → Cell → Prop) (n : Nat) (S : Cell → Prop) : Prop :=
  ∃ p q, p.2 = 0 ∧ q.2 + 1 = n ∧ Path Next S p q

variable {S T : Cell → Prop} {p q : Cell} {m n : Nat} {c padded : Cell → Bool} {b : Bool}

/-! ## Hex inside Y -/

/-- `padded` is the board `c` of size `m + 1`, with `b` beyond its last column and `!b` beyond its
last row. -/
def Pads (m : Nat) (c padded : Cell → Bool) (b : Bool) : Prop :=
  ∀ p : Cell, p.1 + p.2 ≤ 2 * m + 1 → (padded p = b ↔ m < p.1 ∨ (p.2 ≤ m ∧ c p = b))

/-- A path from the first column to Y's long side must leave the rhombus by its last column. -/
theorem joins_of_wins (pads : Pads m c padded b) :
    Wins (2 * m + 1) padded b → JoinsColumns Touches (m + 1) (Has (m + 1) c b) := by
  have inRhombus : ∀ p, Holds (2 * m + 1) padded b p → p.1 ≤ m → Has (m + 1) c b p := by
    intro p holds _
    rcases (pads p holds.1).1 holds.2 with _ | inside
    · omega
    · exact ⟨by omega, by omega, inside.2⟩
  rintro ⟨p, _, r, first, _, _, -, pr⟩
  have crossedOrInside : ∀ r, Path Touches (Holds (2 * m + 1) padded b) p r →
      JoinsColumns Touches (m + 1) (Has (m + 1) c b) ∨ Path Touches (Has (m + 1) c b) p r := by
    intro r path
    induction path with
    | single holds => exact .inr (.single (inRhombus _ holds (by omega)))
    | @step q r _ touches holds ih =>
      rcases ih with crossed | inside
      · exact .inl crossed
      · by_cases q.1 = m
        · exact .inl ⟨p, q, first, by omega, inside⟩
        · have := inside.last.1
          exact .inr (inside.step touches (inRhombus _ holds (by unfold Touches at touches; omega)))
  rcases crossedOrInside r pr with crossed | inside
  · exact crossed
  · obtain ⟨_, _, _⟩ := inside.last; omega

/-- A path across the rhombus meets the wall of padding, which touches Y's other two sides. -/
theorem wins_of_joins (pads : Pads m c padded b) :
    JoinsColumns Touches (m + 1) (Has (m + 1) c b) → Wins (2 * m + 1) padded b := by
  rintro ⟨p, q, first, last, across⟩
  have wall : ∀ y, y ≤ m → Holds (2 * m + 1) padded b (m + 1, y) := fun y _ =>
    ⟨by simp only; omega, (pads _ (by simp only; omega)).2 (.inl (Nat.lt_succ_self m))⟩
  have alongWall : ∀ y, y ≤ m → Path Touches (Holds (2 * m + 1) padded b) (m + 1, 0) (m + 1, y) := by
    intro y onWall
    induction y with
    | zero => exact .single (wall 0 onWall)
    | succ y ih => exact (ih (by omega)).step (by simp [Touches]) (wall _ onWall)
  have row : q.2 ≤ m := Nat.le_of_lt_succ across.last.2.1
  have across : Path Touches (Holds (2 * m + 1) padded b) p q := across.mono fun p ⟨_, _, colour⟩ =>
    ⟨by omega, (pads p (by omega)).2 (.inr ⟨by omega, colour⟩)⟩
  have toFoot := (across.step (r := (m + 1, q.2)) (.inl ⟨last.symm, rfl⟩) (wall _ row)).trans
    (alongWall _ row).symm
  exact ⟨p, (m + 1, 0), (m + 1, m), first, rfl, by simp only; omega, toFoot,
    toFoot.trans (alongWall m (Nat.le_refl m))⟩

theorem joins_iff_wins (pads : Pads m c padded b) :
    JoinsColumns Touches (m + 1) (Has (m + 1) c b) ↔ Wins (2 * m + 1) padded b :=
  ⟨wins_of_joins pads, joins_of_wins pads⟩

/-! ## Rows are columns, transposed -/

theorem transpose (into : ∀ p, S p → T p.swap) (path : Path Touches S p q) :
    Path Touches T p.swap q.swap :=
  path.map Prod.swap (by intro p q _ _; simp only [Touches, Prod.fst_swap, Prod.snd_swap]; omega) into

theorem wins_transposed : Wins n c b → Wins n (fun p => c p.swap) b := by
  rintro ⟨p, q, r, hp, hq, _, pq, pr⟩
  have into : ∀ p, Holds n c b p → Holds n (fun p => c p.swap) b p.swap :=
    fun p ⟨_, colour⟩ => ⟨by simp; omega, colour⟩
  exact ⟨q.swap, p.swap, r.swap, hq, hp, by simp; omega, transpose into pq.symm,
    transpose into (pq.symm.trans pr)⟩

theorem rows_iff_columns :
    JoinsRows Touches n (Has n c b) ↔ JoinsColumns Touches n (Has n (fun p => c p.swap) b) := by
  constructor <;> rintro ⟨p, q, first, last, path⟩ <;>
    exact ⟨p.swap, q.swap, first, last, transpose (fun _ ⟨x, y, colour⟩ => ⟨y, x, colour⟩) path⟩

def pad (m : Nat) (c : Cell → Bool) (p : Cell) : Bool :=
  if m < p.1 then true else if m < p.2 then false else c p

/-- The Hex theorem on the other diagonal. -/
theorem exactly_one_touching (c : Cell → Bool) :
    JoinsColumns Touches (m + 1) (Has (m + 1) c true) ↔
      ¬ JoinsRows Touches (m + 1) (Has (m + 1) c false) := by
  have columns : Pads m c (pad m c) true := by intro p _; unfold pad; grind
  have rows : Pads m (fun p => c p.swap) (fun p => pad m c p.swap) false := by
    intro ⟨x, y⟩ _; simp only [pad, Prod.swap] at *; grind
  have back : Wins (2 * m + 1) (fun p => pad m c p.swap) false ↔ Wins (2 * m + 1) (pad m c) false :=
    ⟨wins_transposed, wins_transposed⟩
  rw [rows_iff_columns, joins_iff_wins columns, joins_iff_wins rows, back, wins_iff, wins_iff]
  simp

/-! ## Reflecting the rows gives the model's diagonal -/

def reflect (m : Nat) (p : Cell) : Cell := (p.1, m - p.2)

theorem to_touching (path : Path Adjacent (Has (m + 1) c b) p q) :
    Path Touches (Has (m + 1) (c ∘ reflect m) b) (reflect m p) (reflect m q) := by
  refine path.map (reflect m) ?_ ?_
  · intro p q ⟨_, _, _⟩ ⟨_, _, _⟩; simp only [Adjacent, Touches, reflect]; omega
  · intro ⟨x, y⟩ ⟨column, row, colour⟩
    have twice : m - (m - y) = y := by simp only at row; omega
    exact ⟨column, by simp only [reflect]; omega, by simpa [reflect, twice] using colour⟩

theorem to_adjacent (path : Path Touches (Has (m + 1) (c ∘ reflect m) b) p q) :
    Path Adjacent (Has (m + 1) c b) (reflect m p) (reflect m q) := by
  refine path.map (reflect m) ?_ ?_
  · intro p q ⟨_, _, _⟩ ⟨_, _, _⟩; simp only [Adjacent, Touches, reflect]; omega
  · exact fun p ⟨column, _, colour⟩ => ⟨column, by simp only [reflect]; omega, colour⟩

/-- **The Hex theorem.** One colour joins the columns exactly when the other does not join the rows. -/
theorem exactly_one (positive : 1 ≤ n) (c : Cell → Bool) :
    JoinsColumns Adjacent n (Has n c true) ↔ ¬ JoinsRows Adjacent n (Has n c false) := by
  obtain ⟨m, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
  have columns : JoinsColumns Adjacent (m + 1) (Has (m + 1) c true) ↔
      JoinsColumns Touches (m + 1) (Has (m + 1) (c ∘ reflect m) true) :=
    ⟨fun ⟨p, q, first, last, path⟩ => ⟨reflect m p, reflect m q, first, last, to_touching path⟩,
     fun ⟨p, q, first, last, path⟩ => ⟨reflect m p, reflect m q, first, last, to_adjacent path⟩⟩
  -- The reflection exchanges the first row with the last, so these paths are walked backwards.
  have rows : JoinsRows Adjacent (m + 1) (Has (m + 1) c false) ↔
      JoinsRows Touches (m + 1) (Has (m + 1) (c ∘ reflect m) false) := by
    constructor <;> rintro ⟨p, q, _, _, path⟩ <;>
      refine ⟨reflect m q, reflect m p, by simp only [reflect]; omega, by simp only [reflect]; omega, ?_⟩
    · exact to_touching path.symm
    · exact to_adjacent path.symm
  rw [columns, rows, exactly_one_touching]

end Hex
