import Proofs.DualHexPlay

/-! The idea behind the fast playout: reducing by medians gives who connected first, and when. -/
namespace DualHex
open Y Hex

def median (x y z : Int) : Int := max (min x y) (min (max x y) z)

/-- The cell that is left after so many times of replacing each small triangle by its median. -/
def shrink : Nat → (Cell → Int) → Int
  | 0, s => s (0, 0)
  | k + 1, s => shrink k fun p => median (s p) (s (p.1 + 1, p.2)) (s (p.1, p.2 + 1))

/-- The board of size `m + 1`, top row first, between White's side and Black's of strength `wall`. -/
def framed (m : Nat) (wall : Int) (s : Cell → Int) (p : Cell) : Int :=
  if m < p.1 then wall else if m < p.2 then -wall else s (reflect m p)

/-- The first stone has strength `top`, the next one less, and so on; negated if it counts for Black. -/
def strength (top : Int) (axis : Axis) : Board → Cell → Int
  | [], _ => 0
  | move :: earlier, cell =>
    if move.cell ≠ cell then strength top axis earlier cell
    else if move.stone.countsFor axis = .white then top - earlier.length else earlier.length - top

variable {m : Nat} {c padded : Cell → Bool} {colour : Bool}

/-- The median passes a threshold exactly when the majority does. -/
theorem shrink_passes (k : Nat) (s : Cell → Int) (d : Int) :
    d < shrink k s ↔ winner k (d < s ·) = true := by
  induction k generalizing s with
  | zero => simp [shrink, winner]
  | succ k ih =>
    rw [shrink, winner, ih]
    suffices (fun p : Cell => decide (d < median (s p) (s (p.1 + 1, p.2)) (s (p.1, p.2 + 1)))) =
      reduce (d < s ·) by rw [this]
    ext p; simp only [reduce, majority, median]; grind

/-- As `wins_of_joins`, on the smallest triangle that holds the rhombus. The playout uses that one. -/
theorem wins_tightly (pads : Pads m c padded colour) :
    JoinsColumns Touches (m + 1) (Has (m + 1) c colour) → Wins (2 * m) padded colour := by
  rintro ⟨p, q, first, last, across⟩
  have ⟨_, _, _⟩ := across.first
  have ⟨_, _, _⟩ := across.last
  have across : Path Touches (Holds (2 * m) padded colour) p q := across.mono fun p ⟨_, _, same⟩ =>
    ⟨by omega, (pads p (by omega)).2 (.inr ⟨by omega, same⟩)⟩
  by_cases m = 0
  · exact ⟨p, q, q, first, by omega, by omega, across, across⟩
  have wall : ∀ y, y < m → Holds (2 * m) padded colour (m + 1, y) := fun y _ =>
    ⟨by simp only; omega, (pads _ (by simp only; omega)).2 (.inl (Nat.lt_succ_self m))⟩
  have along : ∀ y, y < m → Path Touches (Holds (2 * m) padded colour) (m + 1, 0) (m + 1, y) := by
    intro y onWall
    induction y with
    | zero => exact .single (wall 0 onWall)
    | succ y ih => exact (ih (by omega)).step (by simp [Touches]) (wall _ onWall)
  have toFoot := (across.step (r := (m + 1, q.2 - 1)) (by simp only [Touches]; omega)
    (wall _ (by omega))).trans (along _ (by omega)).symm
  exact ⟨p, (m + 1, 0), (m + 1, m - 1), first, rfl, by simp only; omega, toFoot,
    toFoot.trans (along _ (by omega))⟩

theorem winner_iff_joins (c : Cell → Bool) :
    winner (2 * m) (pad m (c ∘ reflect m)) = true ↔ JoinsColumns Adjacent (m + 1) (Has (m + 1) c true) := by
  have reflected : JoinsColumns Adjacent (m + 1) (Has (m + 1) c true) ↔
      JoinsColumns Touches (m + 1) (Has (m + 1) (c ∘ reflect m) true) :=
    ⟨fun ⟨p, q, first, last, path⟩ => ⟨reflect m p, reflect m q, first, last, to_touching path⟩,
     fun ⟨p, q, first, last, path⟩ => ⟨reflect m p, reflect m q, first, last, to_adjacent path⟩⟩
  rw [reflected]
  generalize c ∘ reflect m = c
  have columns : Pads m c (pad m c) true := by intro p _; unfold pad; grind
  have rows : Pads m (fun p => c p.swap) (fun p => pad m c p.swap) false := by
    intro ⟨x, y⟩ _; simp only [pad, Prod.swap] at *; grind
  refine ⟨fun won => (exactly_one_touching c).2 fun joined => ?_, fun joined => wins_iff.1 (wins_tightly columns joined)⟩
  have lost : Wins (2 * m) (pad m c) false := wins_transposed (wins_tightly rows (rows_iff_columns.1 joined))
  simp [wins_iff, won] at lost

/-- For any strengths: the result passes a threshold exactly when the cells that do join the columns. -/
theorem passes_iff_joins {wall d : Int} (s : Cell → Int) (low : -wall ≤ d) (high : d < wall) :
    d < shrink (2 * m) (framed m wall s) ↔ JoinsColumns Adjacent (m + 1) (Has (m + 1) (d < s ·) true) := by
  rw [shrink_passes, ← winner_iff_joins]
  suffices (fun p => decide (d < framed m wall s p)) = pad m ((d < s ·) ∘ reflect m) by rw [this]
  ext p; simp only [framed, pad, Function.comp]; grind

variable {b before : Board} {axis : Axis} {top : Int}

/-- The stones of an earlier board are those whose strength is beyond a threshold. -/
theorem strong_iff (distinct : (b.map (·.cell)).Nodup) (room : b.length ≤ top) (within : before <:+ b)
    (cell : Cell) :
    (top - before.length < strength top axis b cell ↔ cell ∈ owned before .white axis) ∧
    (strength top axis b cell < before.length - top ↔ cell ∈ owned before .black axis) := by
  induction b generalizing before with
  | nil => simp_all [strength, owned]
  | cons move earlier ih =>
    simp only [List.map_cons, List.nodup_cons, List.length_cons] at distinct room
    have either : move.stone.countsFor axis = .white ∨ move.stone.countsFor axis = .black := by
      cases move.stone.countsFor axis <;> simp
    rcases List.suffix_cons_iff.1 within with rfl | within
    · have all := ih distinct.2 (by omega) List.suffix_rfl
      have gap : ∀ b : Board, strength top axis b cell = 0 ∨ top - b.length < strength top axis b cell ∨
          strength top axis b cell < b.length - top := by
        intro b; induction b <;> simp only [strength, List.length_cons] <;> grind
      have := gap earlier
      simp only [strength, mem_owned, List.length_cons, List.mem_map] at *
      grind
    · have := ih distinct.2 (by omega) within
      have := within.length_le
      have := within.subset
      simp only [strength, mem_owned, List.mem_map] at *
      grind

/-- **Medians give who connected first, and when.** Let `b` be stones in the order of play, which may
go on past the end of the game. Shrink its strengths to one number. Then at each earlier stage of `b`,
White is connected exactly if that number is at least the strength of the stage's last stone, and Black
exactly if it is at most the negative of that. -/
theorem median_theorem (valid : Valid (m + 1) b) (room : b.length ≤ top) (within : before <:+ b) :
    let result := shrink (2 * m) (framed m (top + 1) (strength top axis b))
    (Connected (m + 1) before .white axis ↔ top - before.length < result) ∧
    (Connected (m + 1) before .black axis ↔ result < before.length - top) := by
  have shorter := within.length_le
  have strong := strong_iff (axis := axis) valid.2 room within
  have inside : ∀ player cell, cell ∈ owned before player axis → cell.1 < m + 1 ∧ cell.2 < m + 1 := by
    intro player cell own
    obtain ⟨move, placed, _, rfl⟩ := mem_owned.1 own
    exact mem_square.1 (valid.1 move (within.subset placed))
  intro result
  constructor
  · have same : Has (m + 1) (top - before.length < strength top axis b ·) true =
        (· ∈ owned before .white axis) := by
      ext cell; have := strong cell; have := inside .white cell; simp only [Has]; grind
    rw [passes_iff_joins _ (by omega) (by omega), same]; rfl
  · have same : Has (m + 1) (before.length - top - 1 < strength top axis b ·) false =
        (· ∈ owned before .black axis) := by
      ext cell; have := strong cell; have := inside .black cell; simp only [Has]; grind
    have passes := passes_iff_joins (m := m) (wall := top + 1) (d := before.length - top - 1)
      (strength top axis b) (by omega) (by omega)
    rw [exactly_one (by omega), same] at passes
    have : before.length - top - 1 < result ↔ ¬ Connected (m + 1) before .black axis := passes
    grind

end DualHex
