import Proofs.Path

/-! The game of Y always has exactly one winner.

Y is played on the triangle `x + y ≤ n`, and a player wins by joining all three sides. Replace each
small triangle of three cells by the colour that holds its majority: the board shrinks by one, and
the winner stays the same. So the winner is the colour of the last cell left.

The triangle is simplest with the *other* diagonal, `Touches`. `HexTheorem.lean` reflects the board.
A colouring is a function `c : Cell → Bool`, and `b` is the colour in question. -/
namespace Y

/-- The six neighbours on the other diagonal: (±1, 0), (0, ±1), (+1, −1) and (−1, +1). -/
def Touches (p q : Cell) : Prop :=
  (q.1 = p.1 + 1 ∧ q.2 = p.2) ∨ (p.1 = q.1 + 1 ∧ q.2 = p.2) ∨
  (q.1 = p.1 ∧ q.2 = p.2 + 1) ∨ (q.1 = p.1 ∧ p.2 = q.2 + 1) ∨
  (q.1 = p.1 + 1 ∧ p.2 = q.2 + 1) ∨ (p.1 = q.1 + 1 ∧ q.2 = p.2 + 1)

instance : Std.Symm Touches := ⟨fun _ _ h => by unfold Touches at *; omega⟩

/-- The same cell, or a neighbour. -/
abbrev Near (p q : Cell) : Prop := (p.1 = q.1 ∧ p.2 = q.2) ∨ Touches p q

/-- `p` is on the triangle, and has colour `b`. -/
def Holds (n : Nat) (c : Cell → Bool) (b : Bool) (p : Cell) : Prop := p.1 + p.2 ≤ n ∧ c p = b

/-- One group of colour `b` has a cell on each of the three sides. -/
def Wins (n : Nat) (c : Cell → Bool) (b : Bool) : Prop :=
  ∃ p q r, p.1 = 0 ∧ q.2 = 0 ∧ r.1 + r.2 = n ∧
    Path Touches (Holds n c b) p q ∧ Path Touches (Holds n c b) p r

def majority (x y z : Bool) : Bool := (x && y) || (x && z) || (y && z)

/-- The board one size smaller: each cell takes the majority of the small triangle at it. -/
def reduce (c : Cell → Bool) (p : Cell) : Bool :=
  majority (c p) (c (p.1 + 1, p.2)) (c (p.1, p.2 + 1))

/-- `u` is one of the three cells of the small triangle at `p`. -/
def InTriangle (p u : Cell) : Prop := p.1 ≤ u.1 ∧ p.2 ≤ u.2 ∧ u.1 + u.2 ≤ p.1 + p.2 + 1

variable {S : Cell → Prop} {p q r u v : Cell} {n : Nat} {c : Cell → Bool} {b : Bool}

theorem majority_eq {x y z : Bool} :
    majority x y z = b ↔ (x = b ∧ y = b) ∨ (x = b ∧ z = b) ∨ (y = b ∧ z = b) := by
  revert x y z b; decide

theorem extend (path : Path Touches S p q) (inside : S r) (near : Near q r) :
    Path Touches S p r := by
  rcases near with ⟨column, row⟩ | touches
  · exact Prod.ext column row ▸ path
  · exact path.step touches inside

theorem near_in_triangle (hu : InTriangle p u) (hv : InTriangle p v) : Near u v := by
  unfold Near InTriangle Touches at *; omega

/-! ## A win on the smaller board is a win on the larger -/

/-- Two of a triangle's three cells have its colour, so each of its sides has one. -/
theorem holds_each_side (h : Holds n (reduce c) b p) :
    (∃ u, InTriangle p u ∧ Holds (n + 1) c b u ∧ u.1 = p.1) ∧
    (∃ u, InTriangle p u ∧ Holds (n + 1) c b u ∧ u.2 = p.2) ∧
    (∃ u, InTriangle p u ∧ Holds (n + 1) c b u ∧ u.1 + u.2 = p.1 + p.2 + 1) := by
  obtain ⟨onBoard, colour⟩ := h
  rcases majority_eq.1 colour with ⟨one, two⟩ | ⟨one, two⟩ | ⟨one, two⟩ <;>
    refine ⟨?_, ?_, ?_⟩ <;> first
    | (refine ⟨_, ?_, ⟨?_, one⟩, ?_⟩ <;> (try simp only [InTriangle]) <;> omega)
    | (refine ⟨_, ?_, ⟨?_, two⟩, ?_⟩ <;> (try simp only [InTriangle]) <;> omega)

/-- Neighbouring triangles of one colour have cells of that colour near each other. -/
theorem bridge (hp : Holds n (reduce c) b p) (hq : Holds n (reduce c) b q) (touches : Touches p q) :
    ∃ u v, InTriangle p u ∧ InTriangle q v ∧ Holds (n + 1) c b u ∧ Holds (n + 1) c b v ∧
      Near u v := by
  obtain ⟨⟨u1, p1, hu1, _⟩, ⟨u2, p2, hu2, _⟩, ⟨u3, p3, hu3, _⟩⟩ := holds_each_side hp
  obtain ⟨⟨v1, q1, hv1, _⟩, ⟨v2, q2, hv2, _⟩, ⟨v3, q3, hv3, _⟩⟩ := holds_each_side hq
  -- In each direction, take the cells on the two sides that face each other.
  rcases touches with _ | _ | _ | _ | _ | _
  · exact ⟨u3, v1, p3, q1, hu3, hv1, by clear p1 p2 q2 q3; unfold Near InTriangle Touches at *; omega⟩
  · exact ⟨u1, v3, p1, q3, hu1, hv3, by clear p2 p3 q1 q2; unfold Near InTriangle Touches at *; omega⟩
  · exact ⟨u3, v2, p3, q2, hu3, hv2, by clear p1 p2 q1 q3; unfold Near InTriangle Touches at *; omega⟩
  · exact ⟨u2, v3, p2, q3, hu2, hv3, by clear p1 p3 q1 q2; unfold Near InTriangle Touches at *; omega⟩
  · exact ⟨u2, v1, p2, q1, hu2, hv1, by clear p1 p3 q2 q3; unfold Near InTriangle Touches at *; omega⟩
  · exact ⟨u1, v2, p1, q2, hu1, hv2, by clear p2 p3 q1 q3; unfold Near InTriangle Touches at *; omega⟩

/-- A path of triangles gives a path of their cells. -/
theorem lift (path : Path Touches (Holds n (reduce c) b) p q) (pu : InTriangle p u)
    (hu : Holds (n + 1) c b u) :
    ∀ v, InTriangle q v → Holds (n + 1) c b v → Path Touches (Holds (n + 1) c b) u v := by
  induction path with
  | single => exact fun v pv hv => extend (.single hu) hv (near_in_triangle pu pv)
  | step path touches inside ih =>
    obtain ⟨x, y, qx, ry, hx, hy, near⟩ := bridge path.last inside touches
    exact fun v rv hv => extend (extend (ih x qx hx) hy near) hv (near_in_triangle ry rv)

theorem wins_of_reduced : Wins n (reduce c) b → Wins (n + 1) c b := by
  rintro ⟨p, q, r, _, _, _, pq, pr⟩
  obtain ⟨u, pu, hu, _⟩ := (holds_each_side pq.first).1
  obtain ⟨v, qv, hv, _⟩ := (holds_each_side pq.last).2.1
  obtain ⟨w, rw, hw, _⟩ := (holds_each_side pr.last).2.2
  exact ⟨u, v, w, by omega, by omega, by omega, lift pq pu hu v qv hv, lift pr pu hu w rw hw⟩

/-! ## A win on the larger board is a win on the smaller -/

/-- Two neighbours of one colour lie in one small triangle, and are its majority. -/
theorem triangle_of_pair (hu : Holds (n + 1) c b u) (hv : Holds (n + 1) c b v)
    (touches : Touches u v) : ∃ p, InTriangle p u ∧ InTriangle p v ∧ Holds n (reduce c) b p := by
  obtain ⟨x, y⟩ := u; obtain ⟨z, w⟩ := v
  obtain ⟨_, colourU⟩ := hu; obtain ⟨_, colourV⟩ := hv
  refine ⟨(min x z, min y w), ?_, ?_, ?_, majority_eq.2 ?_⟩ <;> simp only [Touches, InTriangle] at *
  · omega
  · omega
  · omega
  · rcases touches with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;>
      simp [colourU, colourV]

/-- A path of cells gives a path of the triangles of its steps. -/
theorem lower (path : Path Touches (Holds (n + 1) c b) u v) (pu : InTriangle p u)
    (hp : Holds n (reduce c) b p) :
    ∃ q, InTriangle q v ∧ Path Touches (Holds n (reduce c) b) p q := by
  induction path with
  | single => exact ⟨p, pu, .single hp⟩
  | step path touches inside ih =>
    obtain ⟨q, _, pq⟩ := ih
    obtain ⟨r, _, new, hr⟩ := triangle_of_pair path.last inside touches
    exact ⟨r, new, extend pq hr (by clear touches pu new; unfold Near InTriangle Touches at *; omega)⟩

/-- A path with a step in it ends in a triangle of its colour. -/
theorem triangle_at_end (path : Path Touches (Holds (n + 1) c b) v u) :
    v = u ∨ ∃ p, InTriangle p u ∧ Holds n (reduce c) b p := by
  cases path with
  | single => exact .inl rfl
  | step path touches inside =>
    obtain ⟨p, _, pu, hp⟩ := triangle_of_pair path.last inside touches
    exact .inr ⟨p, pu, hp⟩

theorem reduced_of_wins : Wins (n + 1) c b → Wins n (reduce c) b := by
  rintro ⟨u, v, w, _, _, _, uv, uw⟩
  -- No one cell is on all three sides, so one of the two paths has a step.
  obtain ⟨p, pu, hp⟩ : ∃ p, InTriangle p u ∧ Holds n (reduce c) b p := by
    rcases triangle_at_end uv.symm with rfl | found
    · rcases triangle_at_end uw.symm with rfl | found
      · omega
      · exact found
    · exact found
  obtain ⟨q, _, pq⟩ := lower uv pu hp
  obtain ⟨r, _, pr⟩ := lower uw pu hp
  have := pr.last.1
  unfold InTriangle at *
  exact ⟨p, q, r, by omega, by omega, by omega, pq, pr⟩

/-! ## The winner -/

/-- The colour of the one cell that is left after `n` reductions. -/
def winner : Nat → (Cell → Bool) → Bool
  | 0, c => c (0, 0)
  | n + 1, c => winner n (reduce c)

theorem wins_iff : Wins n c b ↔ winner n c = b := by
  induction n generalizing c with
  | zero =>
    constructor
    · rintro ⟨⟨x, y⟩, _, _, _, _, _, path, _⟩
      obtain ⟨onBoard, colour⟩ := path.first
      obtain ⟨rfl, rfl⟩ : x = 0 ∧ y = 0 := by simp only at onBoard; omega
      exact colour
    · intro colour
      have path : Path Touches (Holds 0 c b) (0, 0) (0, 0) := .single ⟨Nat.le_refl _, colour⟩
      exact ⟨(0, 0), (0, 0), (0, 0), rfl, rfl, rfl, path, path⟩
  | succ n ih => exact ⟨fun h => ih.1 (reduced_of_wins h), fun h => wins_of_reduced (ih.2 h)⟩

end Y
